//! What one turn did to the board, read with no rules.

use kibitz_board::{Board, Content, Piece, Player, Square};
use smallvec::SmallVec;

/// The cells that differ between two boards.
#[derive(Debug, Clone, Default)]
pub(crate) struct Change {
    /// The pieces that are no longer where they were.
    pub gone: SmallVec<[(Square, Piece); 4]>,
    /// The pieces that are where they were not.
    pub come: SmallVec<[(Square, Piece); 4]>,
}

/// How many of the mover's, the opponent's and the neutral pieces went and came, counting up to two.
pub(crate) type Shape = [[u8; 2]; 3];

/// The part of a turn that was the mover's own doing. The rest may follow from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Core {
    Travel { piece: Piece, from: Square, to: Square },
    Put { piece: Piece, on: Square },
    Remove(Piece),
    Pass,
}

impl Change {
    pub fn between(before: &Board, after: &Board) -> Self {
        let mut change = Self::default();
        for square in before.differences(after) {
            change.gone.extend(before.content(square).piece().map(|piece| (square, piece)));
            change.come.extend(after.content(square).piece().map(|piece| (square, piece)));
        }
        change
    }

    pub fn shape(&self, mover: Player) -> Shape {
        let mut shape = Shape::default();
        for (way, pieces) in [&self.gone, &self.come].into_iter().enumerate() {
            for (_, piece) in pieces {
                let whose = piece.owner().map_or(2, |owner| usize::from(owner != mover));
                shape[whose][way] = (shape[whose][way] + 1).min(2);
            }
        }
        shape
    }

    /// Every way to read it.
    pub fn cores(&self, mover: Player, before: &Board) -> SmallVec<[Core; 2]> {
        let mut all = SmallVec::new();
        for owner in [Some(mover), None] {
            let gone = || self.gone.iter().filter(move |(_, piece)| piece.owner() == owner);
            let arrivals = self.arrivals(before, |piece| piece.owner() == owner);
            for &(from, piece) in gone() {
                let is_meant = |(to, arrived): &&(Square, Piece)| {
                    *to != from && (*arrived == piece || gone().count() == 1)
                };
                let ends = arrivals.iter().filter(is_meant);
                all.extend(ends.map(|&(to, _)| Core::Travel { piece, from, to }));
            }
            if !all.is_empty() {
                return all;
            }
        }
        let mut arrivals = self.arrivals(before, |piece| piece.owner() == Some(mover));
        if arrivals.is_empty() {
            arrivals = self.arrivals(before, |_| true);
        }
        all.extend(arrivals.into_iter().map(|(on, piece)| Core::Put { piece, on }));
        if all.is_empty() {
            all.push(self.gone.first().map_or(Core::Pass, |&(_, piece)| Core::Remove(piece)));
        }
        all
    }

    /// Those on empty cells, if there are any: the others may only have been turned over.
    fn arrivals(&self, before: &Board, is_meant: impl Fn(Piece) -> bool) -> Vec<(Square, Piece)> {
        let mut all = Vec::from_iter(self.come.iter().copied().filter(|own| is_meant(own.1)));
        let was_empty = |(square, _): &(Square, Piece)| before.content(*square) == Content::Empty;
        if all.iter().any(was_empty) {
            all.retain(was_empty);
        }
        all
    }

    /// The one piece of the mover's that went somewhere, if that is how it is to be read.
    pub fn travel(&self, mover: Player, before: &Board) -> Option<(Piece, Square, Square)> {
        match self.cores(mover, before)[..] {
            [Core::Travel { piece, from, to }] => Some((piece, from, to)),
            _ => None,
        }
    }
}
