//! Moves as people write them. A move is only the board that it leads to, so its name comes from
//! the difference between two boards, and nothing here knows a game.

mod chain;
mod clicks;
mod edit;
mod read;
mod write;

use kibitz_board::{Legend, Piece, Player, Size, Square};
use kibitz_rules::{Notation, Setting};

pub use self::clicks::{Click, clicks};

/// A square of a table, such as `b3`. Columns are letters, and rows count from 1 at the top.
pub fn square_name(square: Square) -> String {
    format!("{}{}", char::from(b'a' + square.col), square.row + 1)
}

/// How one game's moves are written and read.
#[derive(Debug, Clone)]
pub struct MoveNotation {
    size: Size,
    /// By square.
    squares: Vec<String>,
    notation: Notation,
    legend: Legend,
    /// Each side's commonest piece at the start, which like a pawn goes without its letter.
    commonest: [Option<Piece>; 2],
    style: Style,
}

/// How much a name says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    /// For `x` and `o` on a whole grid with its usual names: `b2` and `a1-a2`, whatever they capture.
    Plain,
    /// Long algebraic: `e2-e4`, `Ng1xf3`, `e7-e8=Q`, `d1-d7/g7`.
    Algebraic,
    /// For squares that are numbers, which pieces' letters do not go with: `11-15`, `22x15x6`.
    Numeric,
}

impl MoveNotation {
    /// For the game with this `setting`.
    pub fn new(setting: &Setting) -> Self {
        let (start, size, legend) = (&setting.initial.board, setting.size(), setting.legend());
        let squares = Vec::from_iter(size.squares().map(|square| setting.square_name(square)));
        let notation = setting.notation;
        let style = if notation == Notation::RowsDown && legend.is_plain() && start.is_plain() {
            Style::Plain
        } else if matches!(notation, Notation::Numbered | Notation::NumberedUp) {
            Style::Numeric
        } else {
            Style::Algebraic
        };
        let commonest = Player::BOTH.map(|side| {
            let own = legend.pieces().iter().filter(|piece| piece.owner() == Some(side));
            let count = |&piece: &Piece| {
                size.squares()
                    .filter(|&square| start.content(square).piece() == Some(piece))
                    .count()
            };
            own.copied().rev().max_by_key(count)
        });
        Self { size, squares, notation, legend, commonest, style }
    }

    /// The name of a square.
    pub fn square(&self, square: Square) -> &str {
        &self.squares[self.size.index(square)]
    }

    /// The other pieces of the same owner.
    fn siblings(&self, piece: Piece) -> impl Iterator<Item = Piece> {
        let all = self.legend.pieces().iter().copied();
        all.filter(move |&other| other.owner() == piece.owner() && other != piece)
    }

    /// What stands for a kind in a move: a capital for either side, unless case tells two kinds apart.
    fn letter(&self, piece: Piece) -> char {
        let letter = piece.letter();
        let case_matters =
            self.siblings(piece).any(|other| other.letter().eq_ignore_ascii_case(&letter));
        if case_matters { letter } else { letter.to_ascii_uppercase() }
    }

    /// Whether a move of `piece` is written with its letter.
    fn is_lettered(&self, piece: Piece) -> bool {
        self.style == Style::Algebraic
            && self.siblings(piece).next().is_some()
            && !self.commonest.contains(&Some(piece))
    }
}
