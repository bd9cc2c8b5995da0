use serde::{Deserialize, Serialize};

use crate::{Board, Content, Outcome, Piece, Player, Position, Size, Square};

/// A way to turn a board, and to name its sides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry {
    /// Clockwise.
    pub quarter_turns: u8,
    /// Left for right, before it is turned.
    pub is_mirrored: bool,
    /// x for o.
    pub swaps_sides: bool,
}

impl Symmetry {
    /// Those that keep a board's size, the plainest first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let all = (0..16_u8).map(|bits| Self {
            quarter_turns: [0, 2, 1, 3][usize::from(bits / 2 % 4)],
            is_mirrored: bits >= 8,
            swaps_sides: bits % 2 == 1,
        });
        all.filter(move |symmetry| symmetry.quarter_turns % 2 == 0 || size == size.transposed())
    }

    /// The one that undoes it.
    pub fn inverse(self) -> Self {
        let back = if self.is_mirrored { self.quarter_turns } else { (4 - self.quarter_turns) % 4 };
        Self { quarter_turns: back, ..self }
    }

    /// What a side is called.
    pub fn of_side(self, side: Player) -> Player {
        side.after(self.swaps_sides.into())
    }

    /// Who has won.
    pub fn of_outcome(self, outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Win(side) => Outcome::Win(self.of_side(side)),
            Outcome::Draw => Outcome::Draw,
        }
    }

    /// What a piece becomes. One that changes sides changes the case of its letter, or `x` for `o`.
    pub fn of_piece(self, piece: Piece) -> Piece {
        let Some(side) = piece.owner().filter(|_| self.swaps_sides) else { return piece };
        let (other, letter) = (side.opponent(), piece.letter() as u8);
        match letter {
            _ if piece == Piece::plain(side) => Piece::plain(other),
            b'a'..=b'z' => Piece::of_byte(Some(other), letter.to_ascii_uppercase()),
            _ => Piece::of_byte(Some(other), letter.to_ascii_lowercase()),
        }
    }

    /// Where a square goes.
    pub fn of_square(self, mut size: Size, mut square: Square) -> Square {
        if self.is_mirrored {
            square.col = size.cols() - 1 - square.col;
        }
        for _ in 0..self.quarter_turns {
            (square, size) =
                (Square { row: square.col, col: size.rows() - 1 - square.row }, size.transposed());
        }
        square
    }

    /// The board, with its holes and pieces.
    pub fn of_board(self, board: &Board) -> Board {
        let size = board.size();
        let mut turned =
            Board::empty(if self.quarter_turns % 2 == 1 { size.transposed() } else { size });
        for square in size.squares() {
            let content = match board.content(square) {
                Content::Piece(piece) => Content::Piece(self.of_piece(piece)),
                other => other,
            };
            turned.set(self.of_square(size, square), content);
        }
        turned
    }

    /// The board, and the side to move.
    pub fn of_position(self, position: &Position) -> Position {
        Position { board: self.of_board(&position.board), to_move: self.of_side(position.to_move) }
    }
}
