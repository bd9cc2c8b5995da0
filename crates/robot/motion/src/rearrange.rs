//! The fewest picks and puts from one board to another.

use std::collections::BTreeSet;

use kibitz_board::{Board, Content, Piece, Square};
use kibitz_table::Table;

use crate::Error;

/// One piece, picked up and put down. No square means its cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Transfer {
    /// Which it is.
    pub piece: Piece,
    /// Where it is picked up.
    pub from: Option<Square>,
    /// Where it is put down.
    pub to: Option<Square>,
}

impl Transfer {
    /// Makes it on `board`.
    pub fn apply(&self, board: &mut Board) {
        self.from.into_iter().for_each(|square| board.set(square, Content::Empty));
        self.to.into_iter().for_each(|square| board.set(square, Content::Piece(self.piece)));
    }
}

/// Fails if `board` cannot be laid out on `table`.
pub fn check_fit(table: &Table, board: &Board) -> Result<(), Error> {
    if board.size() != table.size() {
        return Err(Error::WrongSize { wanted: board.size(), actual: table.size() });
    }
    if let Some(square) = board.hole_difference(&table.empty_board()) {
        return Err(Error::WrongHoles(square));
    }
    for piece in board.pieces() {
        let (needed, owned) = (board.count_like(piece), table.cache_for(piece).count());
        if needed > owned {
            return Err(Error::TooFewPieces { piece, needed, owned });
        }
    }
    Ok(())
}

/// The first of the fewest transfers that turn `board` into `target`, of the same size.
pub fn next_transfer(board: &Board, target: &Board) -> Option<Transfer> {
    let wrong = board.differences(target);
    let misplaced = || wrong.iter().filter_map(|&at| Some((board.content(at).piece()?, at)));
    // Taking a piece that is in another's way opens its square, and so keeps a chain going. One that is
    // in a ring goes first, or that ring would be left with no way in.
    let wanted = |square| target.content(square).piece();
    let blocks =
        BTreeSet::from_iter(misplaced().filter_map(|(piece, at)| Some((piece, wanted(at)?))));
    let urgency = |piece, square| wanted(square).map(|next| leads_to(&blocks, next, piece));

    if let Some(&to) = wrong.iter().find(|&&square| board.content(square) == Content::Empty) {
        let piece = target.content(to).piece()?;
        let sources = misplaced().filter(|&(other, _)| other == piece).map(|(_, square)| square);
        let from = sources.max_by_key(|&square| urgency(piece, square));
        return Some(Transfer { piece, from, to: Some(to) });
    }
    // Nothing can go to its place. A spare piece goes to the cache anyway; if there is none, the
    // pieces block each other in a ring, and one must wait in the cache.
    let is_spare = |piece| board.count_like(piece) > target.count_like(piece);
    let (piece, from) =
        misplaced().max_by_key(|&(piece, square)| (is_spare(piece), urgency(piece, square)))?;
    Some(Transfer { piece, from: Some(from), to: None })
}

/// Whether a chain goes from the kind `from` to the kind `to`. In each of `blocks`, a piece of the first
/// kind stands where one of the second belongs.
fn leads_to(blocks: &BTreeSet<(Piece, Piece)>, from: Piece, to: Piece) -> bool {
    let mut reached = vec![from];
    while let Some(&(_, next)) =
        blocks.iter().find(|(one, other)| reached.contains(one) && !reached.contains(other))
    {
        reached.push(next);
    }
    reached.contains(&to)
}
