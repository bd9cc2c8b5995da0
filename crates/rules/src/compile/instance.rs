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

/// The opponent's pieces that a piece of `player` on `square` encloses.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Enclosure {
    pub player: Player,
    pub square: Square,
    pub strides: Vec<(i32, i32)>,
}

impl Enclosure {
    fn on(&self, board: &Board) -> Vec<Square> {
        board.enclosed(self.player, self.square, &self.strides)
    }
}

/// A condition on the board that no mask can state.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Test {
    /// The player has from so many to so many pieces.
    Count(Player, i32, i32),
    More(Player),
    Encloses(Enclosure),
}

/// A condition on which moves there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mobility {
    CanMove(Player, bool),
    /// Only the player's opponent can change the board.
    MustPass(Player),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instance {
    masks: Vec<Mask>,
    tests: Vec<Test>,
    /// What a move leaves on the squares that it changes.
    writes: Vec<(Square, Piece)>,
    sequel: Option<(Enclosure, Piece)>,
    pub mobility: Vec<Mobility>,
}

impl Instance {
    /// None if the needs contradict each other; several if they leave a changed square open.
    pub fn all_meeting(needs: &[Need], size: Size) -> Vec<Self> {
        let (mut pieces, mut changed, mut base) =
            (BTreeMap::new(), BTreeSet::new(), Self::default());
        for need in needs {
            match need.clone() {
                Need::Changes(square) => drop(changed.insert(square)),
                Need::Passes(test) => base.tests.push(test),
                Need::Mobility(mobility) => base.mobility.push(mobility),
                Need::Sequel(enclosure, piece) => base.sequel = Some((enclosure, piece)),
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
        let mut instances = vec![Self { masks: masks(&pieces, size), ..base }];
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

    /// Whether all but its [`Mobility`] holds.
    pub fn matches(&self, board: &Board) -> bool {
        let holds = |m: &Mask| {
            let [x, o] = board.word(m.word);
            [x & m.squares, o & m.squares] == m.pieces
        };
        let passes = |test: &Test| match *test {
            Test::Count(player, least, most) => {
                (least..=most).contains(&(board.count(player) as i32))
            }
            Test::More(player) => board.count(player) > board.count(player.opponent()),
            Test::Encloses(ref enclosure) => !enclosure.on(board).is_empty(),
        };
        self.masks.iter().all(holds) && self.tests.iter().all(passes)
    }

    pub fn apply(&self, board: &Board) -> Board {
        let moved =
            self.writes.iter().fold(*board, |board, &(square, piece)| board.with(square, piece));
        let Some((enclosure, piece)) = &self.sequel else { return moved };
        enclosure.on(&moved).into_iter().fold(moved, |board, square| board.with(square, *piece))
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
