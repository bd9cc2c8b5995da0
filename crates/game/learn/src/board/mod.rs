//! Learns the board: its pieces, which cells are linked and along what lines, and which way is forward.

mod facing;
mod lines;
mod links;

use std::collections::BTreeSet;

use kibitz_board::{Legend, Piece, Position};
use kibitz_records::log::Watched;
use kibitz_rules::{Lattice, Setting};

use self::links::Steps;
use crate::Error;
use crate::evidence::Game;
use crate::stretch::Stretch;

/// The start, and every piece that the games show, on plain squares.
pub(crate) fn pieces(initial: Position, stretches: &[Stretch]) -> Result<Setting, Error> {
    let mut seen = BTreeSet::<Piece>::new();
    for Stretch { record, .. } in stretches {
        let first = record.boards.iter().take(1);
        seen.extend(first.flat_map(|own| own.cells().filter_map(|at| own.content(at).piece())));
        for [before, after] in record.boards.array_windows() {
            seen.extend(
                before.differences(after).iter().filter_map(|&at| after.content(at).piece()),
            );
        }
    }
    let plain = Legend::default();
    let is_plain = seen.iter().all(|piece| plain.pieces().contains(piece));
    let mut letters = BTreeSet::new();
    if let Some(piece) = seen.iter().find(|piece| !letters.insert(piece.letter())) {
        return Err(Error::MixedLetters(piece.letter()));
    }
    let setting =
        Setting::with_pieces(initial, if is_plain { plain } else { Legend::of(seen) }.pieces());
    match setting.kinds.len() {
        ..=Setting::MAX_KINDS => Ok(setting),
        kinds => Err(Error::TooManyKinds(kinds)),
    }
}

/// The lattice that a game names, or else squares.
pub(crate) fn stated_lattice(games: &[Watched]) -> Result<Lattice, Error> {
    let Some(name) = games.iter().find_map(|game| game.notes.lattice.as_ref()) else {
        return Ok(Lattice::default());
    };
    let named = Lattice::ALL.into_iter().find(|own| own.name() == name && *own != Lattice::Lines);
    named.ok_or_else(|| Error::NoSuchLattice(name.clone()))
}

/// `plain` with the names that `named` has for the sides, the cells and the same pieces.
pub(crate) fn with_names(mut plain: Setting, named: &Setting) -> Setting {
    for kind in &mut plain.kinds {
        let same = kind.pieces.first().and_then(|&piece| named.kind_of(piece));
        kind.name = same.map_or(&kind.name, |same| &same.name).clone();
    }
    Setting { names: named.names.clone(), notation: named.notation, ..plain }
}

/// The boards that the games could be played on, the likeliest first. One that is stated stands.
pub(crate) fn settings(plain: &Setting, games: &[Game]) -> Vec<Setting> {
    let steps = Steps::of(plain, games);
    let facing = facing::facing(&plain.initial.board, games);
    let on = |lattice| Setting { lattice, facing, ..plain.clone() };
    if plain.lattice != Lattice::default() {
        return vec![on(plain.lattice)];
    }
    let mut all = Vec::from_iter(steps.lattices(plain).into_iter().map(on));
    // Several kinds of piece on a whole grid keep to their own cells by their own rules.
    let is_whole = plain.initial.board.cells().count() == plain.size().area();
    if steps.is_irregular() && !(is_whole && plain.kinds.len() > 2) {
        all.truncate(usize::from(!steps.is_far_from_a_lattice()));
        all.insert(0, lines::drawn(on(Lattice::Lines), &steps, games));
    }
    all
}
