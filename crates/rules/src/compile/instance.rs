//! A clause whose variables all have values, as bit masks to hold against a board.

use std::collections::{BTreeMap, BTreeSet};

use super::meaning::Need;
use crate::form::When;
use crate::{Board, Piece, Player, Size, Square};

/// What up to 64 squares must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mask {
    word: usize,
    squares: u64,
    pieces: [u64; 2],
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instance {
    masks: Vec<Mask>,
    /// What a move leaves on the squares that it changes.
    writes: Vec<(Square, Piece)>,
    /// The players who must, or must not, have a move.
    pub mobility: Vec<(Player, bool)>,
}

impl Instance {
    /// None if the needs contradict each other; several if they leave a changed square open.
    pub fn all_meeting(needs: &[Need], size: Size) -> Vec<Self> {
        let (mut pieces, mut changed, mut mobility) =
            (BTreeMap::new(), BTreeSet::new(), Vec::new());
        for need in needs {
            match *need {
                Need::Changes(square) => drop(changed.insert(square)),
                Need::CanMove(player, can) => mobility.push((player, can)),
                Need::Holds(when, square, piece) => {
                    // A square that the move leaves alone holds afterwards what it holds now.
                    let changes = needs.contains(&Need::Changes(square));
                    let when = if changes { when } else { When::Before };
                    if *pieces.entry((when, square)).or_insert(piece) != piece {
                        return Vec::new();
                    }
                }
            }
        }
        let masks = masks(&pieces, size);
        let mut instances = vec![Self { masks, writes: Vec::new(), mobility }];
        for square in changed {
            let options = match pieces.get(&(When::After, square)) {
                Some(&piece) => vec![piece],
                None => vec![None, Some(Player::X), Some(Player::O)],
            };
            let each = |piece| instances.iter().map(move |i| i.clone().writing(square, piece));
            instances = options.into_iter().flat_map(each).collect();
        }
        instances
    }

    fn writing(mut self, square: Square, piece: Piece) -> Self {
        self.writes.push((square, piece));
        self
    }

    pub fn matches(&self, board: &Board) -> bool {
        let holds = |m: &Mask| board.word(m.word).map(|pieces| pieces & m.squares) == m.pieces;
        self.masks.iter().all(holds)
    }

    pub fn apply(&self, board: &Board) -> Board {
        self.writes.iter().fold(*board, |board, &(square, piece)| board.with(square, piece))
    }
}

fn masks(pieces: &BTreeMap<(When, Square), Piece>, size: Size) -> Vec<Mask> {
    let mut masks = BTreeMap::new();
    for (&(_, square), piece) in pieces.iter().filter(|((when, _), _)| *when == When::Before) {
        let (word, bit) = Board::locate(size, square);
        let mask = masks.entry(word).or_insert(Mask { word, squares: 0, pieces: [0; 2] });
        mask.squares |= bit;
        if let Some(player) = piece {
            mask.pieces[player.index()] |= bit;
        }
    }
    masks.into_values().collect()
}
