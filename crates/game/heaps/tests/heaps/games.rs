use kibitz_board::Player;
use kibitz_heaps::{Breach, Example, Extent, HeapGame, Kind, Strategy, curves};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

const NIM: HeapGame = HeapGame { kind: Kind::Nim, is_misere: false };

#[test]
fn each_condition_catches_its_own_kind_of_wrong_formula() {
    let check = |formula: &str| NIM.check(&formula.parse().unwrap(), Extent { length: 2, most: 7 });
    assert_eq!(check("v1 = v2"), Ok(64));
    assert_eq!(check("xor(h) = 1"), Err(Breach::End(vec![0, 0])));
    assert_eq!(check("sum(h) mod 2 = 0"), Err(Breach::Stays(vec![0, 2], vec![0, 0])));
    assert_eq!(check("sum(h) = 0"), Err(Breach::Stranded(vec![1, 1])));
}

#[test]
fn misere_nim_has_bouton_s_exception() {
    let formula = HeapGame { is_misere: true, ..NIM }.learn(0).unwrap();
    for at in Kind::Nim.positions(Extent { length: 3, most: 20 }) {
        let xor = at.iter().fold(0, |all, heap| all ^ heap);
        assert_eq!(
            formula.holds(&at),
            xor == u32::from(at.iter().all(|&heap| heap <= 1)),
            "{formula}: {at:?}"
        );
    }
}

/// Whether x, who plays by `strategy` and begins, beats random moves.
fn wins(game: HeapGame, strategy: &mut Strategy, mut position: Vec<u32>, seed: u64) -> bool {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    loop {
        let Some(ours) = strategy.advise(&position, Player::X) else { return game.is_misere };
        assert!(game.kind.moves(&position, Player::X).any(|next| next == ours));
        let Some(theirs) = game.kind.moves(&ours, Player::O).choose(rng) else {
            return !game.is_misere;
        };
        position = theirs;
    }
}

#[test]
fn from_each_game_s_start_the_first_player_wins_by_a_formula() {
    for kind in Kind::ALL {
        let game = HeapGame { kind, is_misere: false };
        let mut strategy = Strategy::learned(game, kind.start().len());
        assert!(
            strategy.formula().is_some() && kind.objection(&kind.start()).is_none(),
            "{kind:?}"
        );
        assert!((0..30).all(|seed| wins(game, &mut strategy, kind.start(), seed)), "{kind:?}");
    }
}

#[test]
fn it_wins_on_more_and_larger_heaps_than_it_could_search() {
    let heaps = vec![30_000, 12_345, 777, 41_000, 9];
    assert!(wins(NIM, &mut Strategy::learned(NIM, heaps.len()), heaps, 1));
}

#[test]
fn misere_play_is_perfect_with_or_without_a_formula() {
    for kind in [Kind::TakeAway, Kind::Nimble] {
        let game = HeapGame { kind, is_misere: true };
        let mut strategy = Strategy::learned(game, kind.start().len());
        for Example { position, is_p } in game.examples(20, 1) {
            assert!(is_p || wins(game, &mut strategy, position, 2), "{kind:?}");
        }
    }
}

#[test]
fn a_curve_rises_to_all_right_and_is_drawn() {
    let points = Vec::from_iter(curves::curve(Kind::Nim, 2, 1));
    assert!(
        points[0].mean < 0.9 && points[20..].iter().all(|point| point.mean == 1.0),
        "{points:?}"
    );
    assert!(curves::svg(&[(Kind::Nim, points)]).contains("304.0,32.0"));
}
