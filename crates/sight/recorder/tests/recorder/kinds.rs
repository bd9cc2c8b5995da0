//! Kinds of piece, with no rules known.

use std::collections::{BTreeMap, BTreeSet};

use kibitz_board::{Board, Player};
use kibitz_dice::Seed;
use kibitz_play::random_game;
use kibitz_recorder::{Frame, Source, Watcher, with_kinds};

/// Each piece of some random games, by its true letter and the one that it is given, with how often.
/// `look` gives the looks of a letter.
fn sorted(
    name: &str,
    games: u32,
    turns: u32,
    look: impl Fn(char) -> Option<f32>,
) -> BTreeMap<(char, char), usize> {
    let game = kibitz_games::open(name.as_ref()).unwrap().game;
    let truth =
        Vec::from_iter((0..games).map(|number| random_game(&game, Seed(1), number, turns).boards));
    let mut dice = Seed(2).dice(0, 0);
    let mut film = |boards: &Vec<Board>| {
        let mut watcher = Watcher::new(game.size());
        for board in boards {
            let looks = board.cells().map(|at| {
                look(board.content(at).piece()?.letter())
                    .map(|own| std::array::from_fn(|_| own + dice.bell(0.1) as f32))
            });
            watcher.see(Frame::showing("a photo", board).with_looks(looks), Source::Photo);
        }
        watcher.games().remove(0)
    };
    let (found, mut pairs) =
        (with_kinds(&Vec::from_iter(truth.iter().map(&mut film))), BTreeMap::new());
    for (truth, found) in truth.iter().zip(&found) {
        for (truth, found) in truth.iter().zip(&found.record.boards) {
            for at in truth.cells().filter(|&at| truth.at(at).is_some()) {
                *pairs
                    .entry((truth.content(at).letter(), found.content(at).letter()))
                    .or_default() += 1;
            }
        }
    }
    pairs
}

/// The share of the pieces that have their kind's usual letter, and how many different letters those are.
fn agreement(pairs: &BTreeMap<(char, char), usize>) -> (f64, usize) {
    let mut usual = BTreeMap::<char, (usize, char)>::new();
    for (&(truth, given), &count) in pairs {
        usual
            .entry(truth)
            .and_modify(|own| *own = (count, given).max(*own))
            .or_insert((count, given));
    }
    let right: usize = usual.values().map(|own| own.0).sum();
    (
        right as f64 / pairs.values().sum::<usize>() as f64,
        BTreeSet::from_iter(usual.values().map(|own| own.1)).len(),
    )
}

#[test]
fn the_six_kinds_of_chess_are_told_by_their_moves() {
    let pairs = sorted("chess", 20, 120, |_| None);
    let (share, letters) = agreement(&pairs);
    assert!(share > 0.99 && letters == 12, "{share}: {pairs:?}");
}

#[test]
fn a_king_of_checkers_is_another_kind_from_the_far_row_on() {
    let pairs = sorted("checkers", 3, 200, |_| None);
    assert_eq!(Vec::from_iter(pairs.into_keys()), [('K', 'B'), ('M', 'A'), ('k', 'b'), ('m', 'a')]);
}

#[test]
fn a_misread_start_makes_no_new_kinds() {
    let game = kibitz_games::open("checkers".as_ref()).unwrap().game;
    let film = |number| {
        let mut watcher = Watcher::new(game.size());
        for board in random_game(&game, Seed(1), number, 200).boards {
            // A light square, on which no piece ever stands.
            let stain = board.cells().filter(|at| (at.row + at.col) % 2 == 0).nth(number as usize);
            let shown =
                stain.filter(|_| number > 1).map_or(board, |at| board.with(at, Some(Player::O)));
            watcher.see(Frame::showing("a photo", &shown), Source::Photo);
        }
        watcher.games().remove(0)
    };
    let games = with_kinds(&Vec::from_iter((0..5).map(film)));
    let legends = Vec::from_iter(games.iter().map(|game| game.record.legend()));
    let letters =
        BTreeSet::from_iter(legends.iter().flat_map(|own| own.pieces()).map(|own| own.letter()));
    assert_eq!(String::from_iter(letters), "ABab");
}

#[test]
fn looks_tell_the_pieces_that_have_not_moved() {
    let shape =
        |letter: char| "pnbrqk".find(letter.to_ascii_lowercase()).map(|place| place as f32 / 5.0);
    let [blind, seeing] = [sorted("chess", 1, 40, |_| None), sorted("chess", 1, 40, shape)]
        .map(|own| agreement(&own));
    assert!(blind.1 < 12 && seeing.1 == 12, "{blind:?}, {seeing:?}");
}

#[test]
fn games_with_one_kind_stay_plain() {
    for name in [
        "breakthrough",
        "knightthrough",
        "hexapawn-d",
        "othello",
        "clobber",
        "lines-of-action",
        "tictactoe",
    ] {
        for games in [1, 12] {
            let pairs = sorted(name, games, 100, |_| Some(0.5));
            assert!(pairs.keys().all(|(_, given)| "xo".contains(*given)), "{name}: {pairs:?}");
        }
    }
}
