//! Learns the board: its pieces, which cells are linked and along what lines, and which way is forward.

mod facing;
mod lines;
mod links;

use std::collections::BTreeSet;

use kibitz_board::{Legend, Piece, Position};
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

/// The boards that the games could be played on, the likeliest first.
pub(crate) fn settings(plain: &Setting, games: &[Game]) -> Vec<Setting> {
    let steps = Steps::of(plain, games);
    let facing = facing::facing(&plain.initial.board, games);
    let on = |lattice| Setting { lattice, facing, ..plain.clone() };
    let mut all = Vec::from_iter(steps.lattices(plain).into_iter().map(on));
    // Several kinds of piece on a whole grid keep to their own cells by their own rules.
    let is_whole = plain.initial.board.cells().count() == plain.size().area();
    if steps.is_irregular() && !(is_whole && plain.kinds.len() > 2) {
        all.truncate(usize::from(!steps.is_far_from_a_lattice()));
        all.insert(0, lines::drawn(on(Lattice::Lines), &steps, games));
    }
    all
}
