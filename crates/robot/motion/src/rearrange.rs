//! The fewest picks and puts from one board to another.

use kibitz_board::{Board, Player, Square};
use kibitz_table::Table;

use crate::Error;

/// One piece, picked up and put down. No square means its owner's cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Transfer {
    /// Whose piece it is.
    pub owner: Player,
    /// Where it is picked up.
    pub from: Option<Square>,
    /// Where it is put down.
    pub to: Option<Square>,
}

/// Fails if `board` cannot be laid out on `table`.
pub fn check_fit(table: &Table, board: &Board) -> Result<(), Error> {
    if board.size() != table.size() {
        return Err(Error::WrongSize { wanted: board.size(), actual: table.size() });
    }
    for player in Player::BOTH {
        let (needed, owned) = (board.count(player), table.cache(player).len());
        if needed > owned {
            return Err(Error::TooFewPieces { player, needed, owned });
        }
    }
    Ok(())
}

/// The first of the fewest transfers that turn `board` into `target`, of the same size.
pub fn next_transfer(board: &Board, target: &Board) -> Option<Transfer> {
    let wrong = board.differences(target);
    let misplaced = || wrong.iter().filter_map(|&square| Some((board.at(square)?, square)));
    // Taking a piece that is in another's way opens its square, and so keeps a chain going.
    let is_in_the_way = |square| target.at(square).is_some();

    if let Some(&to) = wrong.iter().find(|&&square| board.at(square).is_none()) {
        let owner = target.at(to)?;
        let sources = misplaced().filter(|&(other, _)| other == owner).map(|(_, square)| square);
        let from = sources.max_by_key(|&square| is_in_the_way(square));
        return Some(Transfer { owner, from, to: Some(to) });
    }
    // Nothing can go to its place. A spare piece goes to the cache anyway; if there is none, the
    // pieces block each other in a ring, and one must wait in the cache.
    let is_spare = |player| board.count(player) > target.count(player);
    let (owner, from) =
        misplaced().max_by_key(|&(owner, square)| (is_spare(owner), is_in_the_way(square)))?;
    Some(Transfer { owner, from: Some(from), to: None })
}
