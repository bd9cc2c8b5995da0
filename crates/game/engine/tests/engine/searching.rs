//! Alpha-beta with an evaluation, against exact values and known positions of chess.

use std::time::Duration;

use kibitz_board::{Game, Player, Position};
use kibitz_dice::Seed;
use kibitz_engine::{Limits, Line, Practice, Score, Searcher};
use kibitz_play::{Budget, Solution, Value, random_states, reachable};
use kibitz_rules::{Listing, MoveList, Packed};

use crate::{AMPLE, game, practised, small_games};

fn to_depth<'a>(depth: u32) -> Limits<'a> {
    Limits { depth, ..AMPLE.into() }
}

#[test]
fn a_list_of_changes_has_the_moves_of_every_built_in_game() {
    for built_in in kibitz_games::ALL {
        let (game, mut list) = (game(built_in.name).evaluator().unwrap(), MoveList::default());
        for state in random_states(&game, Seed(1), 150).iter().step_by(7) {
            let other = game.to_move(state).opponent();
            let takes =
                |next: &&Packed| game.board(next).count(other) < game.board(state).count(other);
            let all = game.moves(state);
            let captures = Vec::from_iter(all.iter().filter(takes).cloned());
            for (listing, mut expected) in [(Listing::All, all), (Listing::Captures, captures)] {
                game.list(state, listing, &mut list);
                let mut found =
                    Vec::from_iter((0..list.len()).map(|at| game.after(state, list.changes(at))));
                found.sort();
                found.dedup();
                expected.sort();
                assert_eq!(found, expected, "{}", built_in.name);
            }
        }
    }
}

#[test]
fn a_win_or_a_loss_is_never_claimed_wrongly_and_a_near_one_is_found() {
    for game in small_games() {
        let (evaluation, game) = (practised(&game), game.evaluator().unwrap());
        let solution = Solution::new(&game, &game.initial(), AMPLE).unwrap();
        let mut searcher = Searcher::new(&game);
        let open =
            reachable(&game, 100_000).states.into_iter().filter(|at| game.outcome(at).is_none());
        for state in open.step_by(23) {
            let line =
                searcher.search(&evaluation, &state, (to_depth(10), 1), 0, &mut |_| ()).unwrap();
            let (mover, truth) = (game.to_move(&state), solution.value(&state).unwrap());
            let after = solution.value(&line.states[0]).unwrap();
            let is_right = match (line.score, truth) {
                (Score::WinIn(turns), Value::Win(side, least)) => {
                    side == mover && turns >= least && after.outcome() == truth.outcome()
                }
                (Score::LossIn(turns), Value::Win(side, least)) => side != mover && turns >= least,
                // An only move is made at once.
                (Score::LogOdds(_), Value::Win(_, turns)) => {
                    turns > 3 || game.count_moves(&state) == 1
                }
                (score, Value::Draw) => matches!(score, Score::LogOdds(_)),
            };
            assert!(is_right, "{}: {:?}, and not {truth:?}", game.board(&state), line.score);
        }
    }
}

#[test]
fn it_sees_the_end_of_an_exchange_a_mate_and_a_repetition() {
    let named = game("chess");
    let game = named.evaluator().unwrap();
    let evaluation = Practice::new(&game, Budget::steps(1_000_000)).finish();
    let at = |rows: &str, to_move| {
        let runs = String::from_iter(
            rows.chars().map(|c| c.to_digit(10).map_or(c.into(), |run| ".".repeat(run as usize))),
        );
        game.state(&Position { board: named.setting().legend().read(&runs).unwrap(), to_move })
    };
    let search = |state: &Packed, limits| -> Line {
        Searcher::new(&game).search(&evaluation, state, (limits, 2), 0, &mut |_| ()).unwrap()
    };
    let enemies = |line: Line| game.board(&line.states[0]).count(Player::O);
    // One turn deep, only quiescence can tell a free pawn from a defended one.
    assert_eq!(enemies(search(&at("7k/6pp/4p3/3p4/8/8/6PP/3Q3K", Player::X), to_depth(1))), 5);
    assert_eq!(enemies(search(&at("7k/6pp/4p3/2r5/8/8/6PP/2Q4K", Player::X), to_depth(1))), 4);

    // Philidor's smothered mate gives up the queen. With no limit but time, both threads search.
    let smothered = at("r6k/6pp/7N/8/8/1Q6/6PP/7K", Player::X);
    let line = search(&smothered, Budget::time(Duration::from_secs(600)).into());
    assert_eq!((line.score, line.states.len()), (Score::WinIn(3), 3));

    // A queen down, it is glad to go back to a position that the game has had.
    let boards = [
        "8/8/8/3k4/8/8/Q7/7K",
        "8/8/8/4k3/8/8/Q7/7K",
        "8/8/8/4k3/8/8/1Q6/7K",
        "8/8/8/3k4/8/8/1Q6/7K",
    ];
    let earlier = [at(boards[1], Player::X), at(boards[2], Player::O), at(boards[3], Player::X)];
    let line = search(&at(boards[0], Player::O), Limits { earlier: &earlier, ..to_depth(3) });
    assert_eq!(
        (line.score, game.board(&line.states[0])),
        (Score::LogOdds(0.0), game.board(&earlier[0]))
    );
}
