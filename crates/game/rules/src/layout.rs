//! How a game's boards are kept as bit sets.

use kibitz_board::{Board, Content, Owner, Piece, Player, Square};

use crate::Setting;
use crate::bits::Cells;

/// A set of the things that a cell can hold: bit 0 is no piece, and each other bit is a piece.
pub(crate) type Contents = u64;

pub(crate) const EMPTY: Contents = 1;

/// A board is a few planes, each of which is the cells that hold one of some contents: one plane for
/// each owner, and one for each kind that the owner does not tell apart.
#[derive(Debug, Clone)]
pub(crate) struct Layout {
    /// The cells that are no holes.
    pub cells: Cells,
    pub pieces: Vec<Piece>,
    /// The owners' planes come first: x's, o's, and any for the neutral pieces.
    pub planes: Vec<Contents>,
    pub owners: usize,
    blank: Board,
    /// How many cells are likely to hold each piece, which guides the choice of instructions.
    usual_counts: Vec<usize>,
}

impl Layout {
    pub fn new(setting: &Setting) -> Self {
        let board = setting.initial.board;
        let pieces = Vec::from_iter(setting.kinds.iter().flat_map(|kind| kind.pieces.clone()));
        let count = |piece: &Piece| match piece.owner().map_or(0, |side| board.count(side)) {
            0 => board.size().area() / 3,
            _ => board.cells().filter(|&at| board.content(at) == Content::Piece(*piece)).count(),
        };
        let mut layout = Self {
            cells: Cells::of(board.cells().map(|square| board.size().index(square))),
            usual_counts: pieces.iter().map(count).collect(),
            pieces,
            planes: Vec::new(),
            owners: 0,
            blank: board.cleared(),
        };
        let mut planes = Vec::from(Player::BOTH.map(|side| layout.owned_by(Some(side))));
        planes.extend(Some(layout.owned_by(None)).filter(|&neutral| neutral != 0));
        layout.owners = planes.len();
        for kind in &setting.kinds {
            let has_others = |piece: &Piece| layout.owned_by(piece.owner()).count_ones() > 1;
            if kind.pieces.iter().any(has_others) {
                planes.push(layout.contents(|piece| kind.pieces.contains(&piece)));
            }
        }
        Self { planes, ..layout }
    }

    /// All that a cell can hold.
    pub fn anything(&self) -> Contents {
        self.contents(|_| true) | EMPTY
    }

    pub fn contents(&self, is_meant: impl Fn(Piece) -> bool) -> Contents {
        let meant = self.pieces.iter().zip(1..).filter(|(piece, _)| is_meant(**piece));
        meant.fold(0, |all, (_, bit)| all | 1 << bit)
    }

    pub fn owned_by(&self, owner: Owner) -> Contents {
        self.contents(|piece| piece.owner() == owner)
    }

    /// About how many cells hold one of `contents` in play.
    pub fn usual_count(&self, contents: Contents) -> usize {
        let counts = self.usual_counts.iter().zip(1..).filter(|(_, bit)| contents >> bit & 1 == 1);
        let pieces = counts.map(|(count, _)| count).sum();
        if contents & EMPTY == 0 { pieces } else { self.blank.size().area() }
    }

    pub fn set_of(&self, squares: impl IntoIterator<Item = Square>) -> Cells {
        Cells::of(squares.into_iter().map(|square| self.blank.size().index(square))) & self.cells
    }

    pub fn area(&self) -> usize {
        self.blank.size().area()
    }

    pub fn square(&self, index: usize) -> Square {
        let cols = usize::from(self.blank.size().cols());
        Square { row: (index / cols) as u8, col: (index % cols) as u8 }
    }

    /// Whether the pieces are just `x` and `o`, so that a board's own two sets are the planes.
    fn is_plain(&self) -> bool {
        self.pieces == Player::BOTH.map(Piece::plain)
    }

    /// Adds the planes of `board` to `words`, in `width` words each. A piece that the game lacks is left out.
    pub fn pack(&self, board: &Board, width: usize, words: &mut impl Extend<u64>) {
        if self.is_plain() {
            for side in 0..2 {
                words.extend((0..width).map(|word| board.word(word)[side] & self.cells.0[word]));
            }
            return;
        }
        let mut planes = vec![Cells::NONE; self.planes.len()];
        for index in self.cells.indices() {
            let piece = board.content(self.square(index)).piece();
            let Some(place) = self.pieces.iter().position(|&own| Some(own) == piece) else {
                continue;
            };
            for (plane, contents) in planes.iter_mut().zip(&self.planes) {
                plane.0[index / 64] |= (contents >> (place + 1) & 1) << (index % 64);
            }
        }
        words.extend(planes.iter().flat_map(|plane| plane.0[..width].iter().copied()));
    }

    /// What a cell holds, as in a [`Change`](crate::Change). The lowest bit of `bit` is the cell's in a plane.
    #[inline(always)]
    pub fn content(&self, bit: impl Fn(usize) -> u64) -> u8 {
        let agree = |all, (plane, contents): (usize, &Contents)| {
            all & (contents ^ (bit(plane) & 1).wrapping_sub(1))
        };
        self.planes.iter().enumerate().fold(!0, agree).trailing_zeros() as u8
    }

    /// The cells of the piece at `place` among [`Layout::pieces`], from planes of `width` words each.
    fn cells_of(&self, place: usize, words: &[u64], width: usize) -> Cells {
        let mut cells = self.cells;
        for (plane, contents) in words.chunks(width).zip(&self.planes) {
            if contents >> (place + 1) & 1 == 1 {
                cells.0.iter_mut().zip(plane).for_each(|(own, word)| *own &= word);
            }
        }
        cells
    }

    /// The board whose planes `words` begin with.
    pub fn unpack(&self, words: &[u64], width: usize) -> Board {
        if self.is_plain() {
            return self.blank.with_words((0..width).map(|at| [words[at], words[width + at]]));
        }
        let mut board = self.blank;
        for (place, &piece) in self.pieces.iter().enumerate() {
            for index in self.cells_of(place, words, width).indices() {
                board.set(self.square(index), Content::Piece(piece));
            }
        }
        board
    }
}
