//! The fewest picks and puts from one board to another.

use kibitz_rules::{Board, Player, Square};
use kibitz_table::{Place, Table};

use crate::Error;

/// One piece, picked up and put down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Transfer {
    /// Where it is picked up.
    pub from: Place,
    /// Where it is put down.
    pub to: Place,
}

/// The fewest transfers that turn `board` into `target`. A cache is a stack that holds all of a
/// side's pieces that are not on the board, so the board alone says where its top is.
pub fn rearrange(table: &Table, mut board: Board, target: &Board) -> Result<Vec<Transfer>, Error> {
    check_fit(table, &board)?;
    check_fit(table, target)?;
    let mut transfers = Vec::new();
    while let Some((player, from, to)) = next_transfer(&board, target) {
        let in_cache = table.cache(player).len() - board.count(player);
        transfers.push(Transfer {
            from: from.map_or_else(|| Place::Cache(player, in_cache - 1), Place::Board),
            to: to.map_or(Place::Cache(player, in_cache), Place::Board),
        });
        board = from.map_or(board, |from| board.with(from, None));
        board = to.map_or(board, |to| board.with(to, Some(player)));
    }
    Ok(transfers)
}

fn check_fit(table: &Table, board: &Board) -> Result<(), Error> {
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

/// Whose piece to move next, from where and to where. `None` is the cache.
fn next_transfer(
    board: &Board,
    target: &Board,
) -> Option<(Player, Option<Square>, Option<Square>)> {
    let wrong = board.differences(target);
    let misplaced = || wrong.iter().filter_map(|&square| Some((board.at(square)?, square)));
    // Taking a piece that is in another's way opens its square, and so keeps a chain going.
    let is_in_the_way = |square| target.at(square).is_some();

    if let Some(&to) = wrong.iter().find(|&&square| board.at(square).is_none()) {
        let player = target.at(to)?;
        let sources = misplaced().filter(|&(owner, _)| owner == player).map(|(_, square)| square);
        return Some((player, sources.max_by_key(|&square| is_in_the_way(square)), Some(to)));
    }
    // Nothing can go to its place. A spare piece goes to the cache anyway; if there is none, the
    // pieces block each other in a ring, and one must wait in the cache.
    let is_spare = |player| board.count(player) > target.count(player);
    let (player, from) =
        misplaced().max_by_key(|&(owner, square)| (is_spare(owner), is_in_the_way(square)))?;
    Some((player, Some(from), None))
}
