//! The searches, against known values and against each other.

use std::collections::HashSet;

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_play::{
    AlphaBeta, Budget, Extent, Method, MoveNotation, Solution, Value, is_legal, reachable, thinker,
};
use kibitz_rules::{BoardGame, Setting, State};

const AMPLE: Budget = Budget::steps(10_000_000);

fn game(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

fn at(board: &str, to_move: Player) -> Position {
    Position { board: board.parse().unwrap(), to_move }
}

fn small_games() -> impl Iterator<Item = BoardGame> {
    kibitz_games::ALL
        .iter()
        .map(|built_in| game(built_in.name))
        .filter(|game| game.size().area() == 9)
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
fn every_value_is_that_of_the_best_move_even_where_play_goes_round() {
    for game in small_games() {
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        for position in reachable(&game, 100_000).states {
            let values = game.nexts(&position).into_iter().filter_map(|next| solution.value(&next));
            let expected =
                match (game.outcome(&position), values.max_by_key(|v| v.worth(position.to_move))) {
                    (Some(Outcome::Win(side)), _) => Value::Win(side, 0),
                    (None, Some(Value::Win(side, turns))) => Value::Win(side, turns + 1),
                    _ => Value::Draw,
                };
            assert_eq!(solution.value(&position), Some(expected), "{position}");
        }
    }
}

#[test]
fn alpha_beta_proves_each_win_at_its_distance_and_nothing_false() {
    for game in small_games() {
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        let open =
            reachable(&game, 100_000).states.into_iter().filter(|at| game.outcome(at).is_none());
        for position in open.step_by(23) {
            let truth = solution.value(&position).unwrap();
            let guess = |at: &State| at.board.count(at.to_move) as i32 - 2;
            let found =
                AlphaBeta::new(&game, &guess, AMPLE).search(&position, game.nexts(&position), 12);
            match truth {
                Value::Win(_, ..=12) => assert_eq!(found.value, Some(truth), "{position}"),
                _ => assert!(
                    found.value.is_none_or(|value| value.outcome() == truth.outcome()),
                    "{position}"
                ),
            }
            let kept = solution.value(&found.line[0]).unwrap().outcome();
            assert!(found.value.is_none() || kept == truth.outcome(), "{position}");
        }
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
    let board = "......./......./......./......./oo...../xxx...o";
    for method in [Method::AlphaBeta(4), Method::Mcts, Method::Best] {
        for side in Player::BOTH {
            let advice = thinker(&game).advise(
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
        ("breakthrough", Method::AlphaBeta(3)),
        ("othello", Method::Mcts),
        ("connect-four", Method::Best),
        ("gomoku", Method::Best),
    ] {
        let game = game(name);
        let play = || {
            let (mut thinker, mut position, mut rng) =
                (thinker(&game), game.initial(), Seed(1).dice(0, 0));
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
fn moves_are_named_by_their_squares_and_never_alike() {
    let names = |name| {
        let game = game(name);
        let mut names =
            MoveNotation::new(game.setting()).names(&game.initial(), &game.moves(&game.initial()));
        names.sort();
        names.join(" ")
    };
    assert_eq!(names("hexapawn"), "a1-a2 b1-b2 c1-c2");
    assert_eq!(names("othello"), "b3 c2 d5 e4");
    let boards = ["xo.", "x.x", "xox"].map(|text| text.parse::<Board>().unwrap());
    let position = at("xo.", Player::X);
    let notation = MoveNotation::new(&Setting::new(position));
    assert_eq!(notation.names(&position, &boards), ["pass", "c1/1", "c1/2"]);
}
