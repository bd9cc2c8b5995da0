//! The evaluator's shortcuts, against its plain ways to the same answers.

use std::collections::HashMap;

use kibitz_board::{Board, Game, Player};
use kibitz_rules::{BoardGame, State};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::support::{after, built_in, game};

/// Checks the first `turns` positions of a random game, and gives them.
fn check_game(name: &str, game: &BoardGame, turns: usize, rng: &mut SmallRng) -> Vec<State> {
    let (evaluator, mut states) = (game.evaluator().unwrap(), vec![game.initial()]);
    while let Some(state) = states.last().filter(|_| states.len() < turns) {
        let (moves, mut packed) = (game.moves(state), evaluator.pack(state));
        assert_eq!(evaluator.count_moves(&packed), moves.len(), "{name}: {state}");

        let wanted = Vec::from_iter(game.size().squares().filter(|_| rng.random_bool(0.2)));
        let fills_other = |next: &Board| {
            let mut filled =
                state.board.squares_with(None).filter(|&at| next.content(at).piece().is_some());
            filled.any(|at| !wanted.contains(&at))
        };
        let some = game.moves_on(state, &wanted);
        assert!(
            moves.iter().all(|next| some.contains(next) || fills_other(next)),
            "{name}: {state}"
        );
        assert!(some.iter().all(|next| moves.contains(next)), "{name}: {state}");

        let outcome = evaluator.advance(&mut packed, &mut |count| rng.random_range(0..count));
        assert_eq!(outcome, game.outcome(state), "{name}: {state}");
        if outcome.is_some() {
            break;
        }
        let next = game.play(state, &evaluator.board(&packed));
        assert!(moves.contains(&next.board), "{name}: {state}");
        assert_eq!(evaluator.pack(&next), packed, "{name}: {state}");
        assert!(evaluator.nexts(&evaluator.pack(state)).contains(&packed), "{name}: {state}");
        states.push(next);
    }
    states
}

#[test]
fn counts_and_random_moves_agree_with_the_list_of_moves() {
    let rng = &mut SmallRng::seed_from_u64(0);
    for name in kibitz_games::ALL.iter().map(|game| game.name) {
        let turns = if name == "amazons" { 4 } else { 150 };
        assert!(check_game(name, &built_in(name), turns, rng).len() > 2, "{name}");
    }
}

/// Pieces that move in random ways, some of them twice over, with a king that may not be left attacked.
/// The second text says the same in a way that takes each of the opponent's moves in turn.
fn armies(rng: &mut SmallRng) -> [String; 2] {
    let ways =
        ["forward", "straight", "diagonally", "any_way", "sideways | forward", "l_shape(2, 1)"];
    let paths = [
        "go(W)",
        "slide(W)",
        "up_to(2, W)",
        "hop_over(occupied, W)",
        "slide_over(occupied, W)",
        "step_and_veer(W)",
    ];
    let mut text = String::from(
        "piece_kind(\"k\", \"K\", \"k\"). piece_kind(\"a\", \"A\", \"a\"). piece_kind(\"b\", \"B\", \"b\").
         diagram(\"BAKAB/A.A.A/...../...../a.a.a/bakab\").",
    );
    for kind in ["k", "a", "b", "a", "b"].into_iter().take(rng.random_range(3..=5)) {
        let path = paths.choose(rng).unwrap().replace('W', ways.choose(rng).unwrap());
        let target = ["empty", "theirs", "empty_or_theirs", "empty_or_theirs"].choose(rng).unwrap();
        let sequel =
            ["pass", "pass", "pass", "capture(flanked(it, straight))"].choose(rng).unwrap();
        text += &format!("may(move_piece(your(\"{kind}\"), {path}, {target}); {sequel}).");
    }
    text += ["", "promote(your(\"a\"), far_row, optional(become(\"b\")))."].choose(rng).unwrap();
    let could_take =
        "some(your(\"k\")) & opponent(could(any_move; require(count(their(\"k\")) == 0)))";
    ["in_check(your(\"k\"))", could_take].map(|fact| format!("{text} forbid({fact})."))
}

#[test]
fn sparing_moves_the_test_for_check_changes_none() {
    for seed in 0..60 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let [quick, slow] = armies(rng);
        let (one, other) = (game(&quick), game(&slow));
        for state in check_game(&quick, &one, 60, rng) {
            assert_eq!(one.moves(&state), other.moves(&state), "{quick}: {state}");
        }
    }
}

#[test]
fn a_random_move_of_chess_favours_none() {
    const EACH: usize = 400;
    let game = built_in("chess");
    let kiwipete = "r...k..r/p.ppqpb./bn..pnp./...PN.../.p..P.../..N..Q.p/PPPBBPPP/R...K..R";
    let (evaluator, state) = (game.evaluator().unwrap(), after(&game, &[kiwipete], Player::O));
    let (moves, rng, mut counts) =
        (game.moves(&state).len(), &mut SmallRng::seed_from_u64(0), HashMap::new());
    for _ in 0..EACH * moves {
        let mut packed = evaluator.pack(&state);
        evaluator.advance(&mut packed, &mut |count| rng.random_range(0..count));
        *counts.entry(packed).or_insert(0_usize) += 1;
    }
    assert_eq!(counts.len(), moves);
    // Four standard deviations.
    assert!(counts.values().all(|count| count.abs_diff(EACH) < 80), "{:?}", counts.values());
}
