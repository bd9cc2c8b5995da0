//! Each method, against known values and against random play.

use std::collections::HashSet;
use std::sync::Arc;

use kibitz_board::{Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_engine::{Evaluation, Extent, Method, Thinker, thinker};
use kibitz_play::{Budget, Solution, Value, is_legal};
use kibitz_rules::{BoardGame, State};

use crate::{AMPLE, game, practised, small_games};

fn at(board: &str, to_move: Player) -> Position {
    Position { board: board.parse().unwrap(), to_move }
}

fn with(game: &BoardGame, evaluation: &Arc<Evaluation>) -> Box<dyn Thinker> {
    let mut thinker = thinker(game);
    thinker.use_evaluation(evaluation.clone());
    thinker
}

#[test]
fn known_values_hold_and_their_lines_are_legal() {
    let known = [
        ("tictactoe", Outcome::Draw),
        ("misere-tictactoe", Outcome::Draw),
        ("hexapawn", Outcome::Win(Player::O)),
        ("octapawn", Outcome::Win(Player::X)),
    ];
    for (name, outcome) in known {
        let game = game(name);
        let analysis = thinker(&game).analyse(&game.initial(), AMPLE);
        assert_eq!(analysis.value.map(Value::outcome), Some(outcome), "{name}");
        let end = analysis.line.iter().fold(game.initial(), |before, board| {
            let after = game.play(&before, board);
            assert!(is_legal(&game, Some(&before), &after), "{name}");
            after
        });
        assert_eq!(game.outcome(&end), Some(outcome), "{name}");
        assert!(name != "tictactoe" || analysis.extent == Extent::Positions(5478));
    }
}

#[test]
fn against_every_line_of_play_the_best_method_gets_the_value_of_a_small_game() {
    for (game, side) in small_games().flat_map(|game| Player::BOTH.map(|side| (game.clone(), side)))
    {
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        let worth = |at: &State| solution.value(at).unwrap().worth(side);
        let (mut thinker, mut waiting, mut seen) =
            (thinker(&game), vec![game.initial()], HashSet::new());
        while let Some(position) = waiting.pop() {
            if game.outcome(&position).is_some() || !seen.insert(position.clone()) {
                continue;
            } else if position.to_move != side {
                waiting.extend(game.nexts(&position));
                continue;
            }
            let advice =
                thinker.advise(&position, Method::Best, Budget::steps(1), seen.len() as u64);
            let next = game.play(&position, &advice.unwrap().board);
            // A win must also come nearer, or it could be put off for ever.
            assert_eq!(worth(&next), worth(&position) + worth(&position).signum(), "{position}");
            waiting.push(next);
        }
    }
}

#[test]
fn every_method_takes_a_win_and_stops_one() {
    let game = game("connect-four");
    let evaluation = practised(&game);
    let board = "......./......./......./......./oo...../xxx...o";
    for method in [Method::Prover(4), Method::AlphaBeta, Method::Mcts, Method::Suited, Method::Best]
    {
        for side in Player::BOTH {
            let advice = with(&game, &evaluation).advise(
                &game.state(at(board, side)),
                method,
                Budget::steps(50_000),
                1,
            );
            let filled = at(board, side).board.differences(&advice.unwrap().board);
            assert_eq!(filled[0].to_string(), "r5 c3", "{method:?}");
        }
    }
}

#[test]
fn every_method_beats_random_play_and_is_repeatable() {
    for (name, method) in [
        ("breakthrough", Method::AlphaBeta),
        ("othello", Method::Mcts),
        ("connect-four", Method::Best),
        ("gomoku", Method::Best),
    ] {
        let game = game(name);
        let evaluation = (name != "gomoku").then(|| practised(&game));
        let play = || {
            let (mut thinker, mut position, mut rng) = (
                evaluation.as_ref().map_or_else(|| thinker(&game), |own| with(&game, own)),
                game.initial(),
                Seed(1).dice(0, 0),
            );
            while let Some(advice) = thinker.advise(&position, method, Budget::steps(60_000), 7) {
                let random = kibitz_play::random_move(&game, &position, &mut rng).unwrap();
                position = game.play(
                    &position,
                    if position.to_move == Player::O { &advice.board } else { &random },
                );
            }
            position
        };
        let end = play();
        assert_eq!((game.outcome(&end), end), (Some(Outcome::Win(Player::O)), play()), "{name}");
    }
}

#[test]
fn a_game_too_large_to_list_is_solved_where_a_win_is_near() {
    let (game, budget) = (game("connect-four"), Budget::steps(100_000));
    assert_eq!(thinker(&game).analyse(&game.initial(), budget).value, None);
    let open_two = at("......./......./......./......./..oo.../..xx...", Player::X);
    let analysis = thinker(&game).analyse(&game.state(open_two), budget);
    assert_eq!((analysis.value, analysis.line.len()), (Some(Value::Win(Player::X, 3)), 3));
}

#[test]
fn a_win_that_alpha_beta_finds_is_proved() {
    let game = game("connect-four");
    let open_two = game.state(at("......./......./......./......./..oo.../..xx...", Player::X));
    let advice = with(&game, &practised(&game)).advise(&open_two, Method::AlphaBeta, AMPLE, 0);
    assert_eq!(advice.unwrap().value, Some(Value::Win(Player::X, 3)));
}

#[test]
fn tree_search_connects_at_hex_with_few_playouts() {
    let game = self::game("hex:7");
    let (mut thinker, mut state, mut rng) = (thinker(&game), game.initial(), Seed(1).dice(0, 0));
    while let Some(advice) = thinker.advise(&state, Method::Mcts, Budget::steps(20_000), 0) {
        let random = kibitz_play::random_move(&game, &state, &mut rng).unwrap();
        state = game.play(&state, if state.to_move == Player::O { &advice.board } else { &random });
    }
    // Seven stones are the least that connect.
    assert_eq!(game.outcome(&state), Some(Outcome::Win(Player::O)));
    assert!(state.board.count(Player::O) <= 14, "{state}");
}
