use std::collections::HashMap;

use kibitz_heaps::{
    Example, Extent, Formula, HeapGame, Kind, Unlearned, learn, learn_despite_slips,
};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Moves = dyn Fn(&[u32]) -> Vec<Vec<u32>>;

/// Every position of a game that kibitz does not have, labelled by a search of its own.
fn labelled(
    length: usize,
    most: u32,
    fits: fn(&[u32]) -> bool,
    moves: &Moves,
    is_misere: bool,
) -> Vec<Example> {
    fn is_p(
        at: &[u32],
        moves: &Moves,
        is_misere: bool,
        known: &mut HashMap<Vec<u32>, bool>,
    ) -> bool {
        if !known.contains_key(at) {
            let nexts = moves(at);
            let verdict = if nexts.is_empty() {
                !is_misere
            } else {
                nexts.iter().all(|next| !is_p(next, moves, is_misere, known))
            };
            known.insert(at.to_vec(), verdict);
        }
        known[at]
    }
    let (positions, mut known) = (Kind::Nim.positions(Extent { length, most }), HashMap::new());
    let positions = positions.filter(|position| fits(position));
    positions
        .map(|position| Example { is_p: is_p(&position, moves, is_misere, &mut known), position })
        .collect()
}

fn with(at: &[u32], place: usize, number: u32) -> Vec<u32> {
    [&at[..place], &[number], &at[place + 1..]].concat()
}

fn taking(amounts: &'static [u32]) -> Box<Moves> {
    Box::new(move |at| {
        let less = |place: usize| {
            amounts.iter().filter_map(move |&n| Some(with(at, place, at[place].checked_sub(n)?)))
        };
        (0..at.len()).flat_map(less).collect()
    })
}

fn sample(all: &[Example], seed: u64) -> Vec<Example> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut some = |is_p, count| {
        all.iter().filter(|example| example.is_p == is_p).cloned().choose_multiple(rng, count)
    };
    [some(true, 17), some(false, 9)].concat()
}

#[test]
fn the_paper_s_games_get_their_known_formulas_from_26_examples() {
    let known = [
        "v1 mod 4 = 0",
        "xor(h) = 0",
        "xor((h mod 2) * j) = 0",
        "xor(i * h) = 0",
        "xor_pairs(b - a - 1) = 0",
        "(v2 xor v3) + v1 = v4",
    ];
    for (kind, known) in Kind::ALL.into_iter().zip(known) {
        let (game, known) =
            (HeapGame { kind, is_misere: false }, known.parse::<Formula>().unwrap());
        for seed in 0..4 {
            let learned = learn(&game.examples(26, seed)).unwrap();
            let larger = Extent { most: kind.extent().most + 2, ..kind.extent() };
            let wrong =
                kind.positions(larger).find(|at| learned.formula.holds(at) != known.holds(at));
            assert!(
                wrong.is_none() && learned.is_convincing,
                "{kind:?}, {seed}: {}",
                learned.formula
            );
        }
    }
}

#[test]
fn other_heap_games_need_no_background_of_their_own() {
    let any = |_: &[u32]| true;
    let staircase = |at: &[u32]| {
        let down = |place: usize| {
            (1..=at[place])
                .map(move |n| with(&with(at, place, at[place] - n), place - 1, at[place - 1] + n))
        };
        (1..at.len()).flat_map(down).collect()
    };
    let silver_dollar = |at: &[u32]| {
        let left = |place: usize| {
            (place.checked_sub(1).map_or(0, |last| at[last] + 1)..at[place])
                .map(move |to| with(at, place, to))
        };
        (0..at.len()).flat_map(left).collect()
    };
    let limited = |at: &[u32]| (1..=at[0].min(at[1])).map(|n| with(at, 0, at[0] - n)).collect();
    let two_rules = |at: &[u32]| {
        let less = |place: usize| {
            (1..=at[place].min(2 + place as u32)).map(move |n| with(at, place, at[place] - n))
        };
        less(0).chain(less(1)).collect()
    };
    let games = [
        ("misère", labelled(1, 150, any, &taking(&[1, 2, 3]), true)),
        (
            "up to 12",
            labelled(1, 400, any, &taking(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), false),
        ),
        ("1, 3 or 4", labelled(1, 150, any, &taking(&[1, 3, 4]), false)),
        ("three heaps", labelled(3, 15, any, &taking(&[1, 2]), false)),
        ("2 or 3, twice", labelled(2, 30, any, &taking(&[2, 3]), false)),
        ("a limit", labelled(2, 14, |at| at[1] > 0, &limited, false)),
        ("two rules", labelled(2, 30, any, &two_rules, false)),
        ("staircase", labelled(6, 2, any, &staircase, false)),
        ("four coins", labelled(4, 13, |at| at.is_sorted_by(|a, b| a < b), &silver_dollar, false)),
        ("five coins", labelled(5, 13, |at| at.is_sorted_by(|a, b| a < b), &silver_dollar, false)),
    ];
    for (name, all) in games {
        let formulas = (0..5).map(|seed| learn(&sample(&all, seed)).map(|learned| learned.formula));
        let is_exact = |formula: &Formula| {
            all.iter().all(|example| formula.holds(&example.position) == example.is_p)
        };
        let wrong = Vec::from_iter(
            formulas
                .filter(|formula| !formula.as_ref().is_ok_and(is_exact))
                .map(|formula| formula.map(|f| f.to_string())),
        );
        assert!(wrong.len() <= 1, "{name}: {wrong:?}");
    }
}

fn numbers(p: &[u32], n: &[u32]) -> Vec<Example> {
    let each = |numbers: &[u32], is_p| {
        Vec::from_iter(numbers.iter().map(|&number| Example { position: vec![number], is_p }))
    };
    [each(p, true), each(n, false)].concat()
}

#[test]
fn of_two_short_formulas_the_one_with_fewer_p_positions_wins() {
    let learned = learn(&numbers(&[0, 8, 12, 20, 36, 44, 60, 72], &[1, 7, 13, 55])).unwrap();
    assert_eq!(learned.formula.to_string(), "v1 mod 4 = 0");
}

#[test]
fn a_rival_comes_with_a_position_that_tells_it_from_the_best() {
    let examples = numbers(&[0, 12], &[1, 7]);
    let learned = learn(&examples).unwrap();
    assert!(!learned.is_convincing && !learned.rivals.is_empty());
    for rival in learned.rivals {
        assert!(
            examples.iter().all(|example| rival.formula.holds(&example.position) == example.is_p)
        );
        assert_ne!(rival.formula.holds(&rival.question), learned.formula.holds(&rival.question));
    }
}

#[test]
fn labels_by_chance_get_no_formula() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let example =
        |first| Example { position: vec![first, rng.random_range(0..16)], is_p: rng.random() };
    assert!(matches!(learn(&Vec::from_iter((0..30).map(example))), Err(Unlearned::NoFit(_))));
    assert_eq!(learn(&numbers(&[4, 8], &[])), Err(Unlearned::OneSided));
}

#[test]
fn every_one_of_many_examples_counts() {
    let mut all = labelled(3, 11, |_| true, &taking(&[1, 2, 3]), false);
    assert_eq!(learn(&all).unwrap().formula.to_string(), "xor(h mod 4) = 0");
    all[1001].is_p ^= true;
    assert!(learn(&all).is_err());
}

#[test]
fn numbers_at_the_edge_of_their_type_cause_no_panic() {
    let text = "a,b,c,kind\n0,0,0,P\n1000000000,1000000000,147483647,P\n1,2,3,N\n5,0,1,N\n";
    let examples = kibitz_heaps::examples::read(text).unwrap().examples;
    let formula = learn(&examples).unwrap().formula;
    assert!(examples.iter().all(|example| formula.holds(&example.position) == example.is_p));
}

#[test]
fn whichever_label_of_nim_is_flipped_that_one_is_named() {
    let take_any = taking(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let sound = sample(&labelled(3, 15, |_| true, &take_any, false), 1);
    for flipped in 0..=sound.len() {
        let mut examples = sound.clone();
        let slip = examples.get_mut(flipped).map(|example| example.is_p ^= true).map(|()| flipped);
        let (learned, slips) = learn_despite_slips(&examples).unwrap();
        assert_eq!(
            (learned.formula.to_string(), slips),
            ("xor(h) = 0".into(), Vec::from_iter(slip))
        );
    }
}
