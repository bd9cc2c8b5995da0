use std::fmt;

use kibitz_board::{Outcome, Owner, Player, Size, Square};

use super::{Axis, Direction, Facing};

/// The type of an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// `player_x` or `player_o`.
    Player,
    /// `x`, `o` or `none`.
    Piece,
    /// `x_wins`, `o_wins` or `draw`.
    Outcome,
    /// `r0`, `r1`, ...
    Row,
    /// `c0`, `c1`, ...
    Col,
    /// `Row-Col`, as numbers from 0.
    Square,
    /// A whole number from -20 to 20.
    Number,
    /// A number of pieces, from 0 to 400.
    Count,
    /// `down`, `up`, `left` or `right`.
    Way,
    /// A [`Direction`].
    Direction,
    /// An [`Axis`].
    Axis,
    /// One of the boards in the clause's head.
    Board,
    /// `[Row, Col, Piece]`.
    Placement,
}

impl Type {
    /// The types of a placement's parts.
    pub const PLACEMENT: [Self; 3] = [Self::Row, Self::Col, Self::Piece];

    /// Every constant of this type on a board of `size`. Boards and placements have none.
    pub fn constants(self, size: Size) -> Vec<Value> {
        let most = i32::from(Size::MAX_SIDE);
        match self {
            Self::Player => Player::BOTH.map(Value::Player).into(),
            Self::Piece => [Some(Player::X), Some(Player::O), None].map(Value::Piece).into(),
            Self::Outcome => Outcome::ALL.map(Value::Outcome).into(),
            Self::Row => (0..size.rows()).map(Value::Row).collect(),
            Self::Col => (0..size.cols()).map(Value::Col).collect(),
            Self::Square => size.squares().map(Value::Square).collect(),
            Self::Number => (-most..=most).map(Value::Number).collect(),
            Self::Count => (0..=most * most).map(Value::Number).collect(),
            Self::Way => Facing::ALL.map(Value::Way).into(),
            Self::Direction => Direction::ALL.map(Value::Direction).into(),
            Self::Axis => Axis::ALL.map(Value::Axis).into(),
            Self::Board | Self::Placement => Vec::new(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Player => "a player",
            Self::Piece => "a piece",
            Self::Outcome => "an outcome",
            Self::Row => "a row",
            Self::Col => "a column",
            Self::Square => "a square",
            Self::Number => "a number",
            Self::Count => "a number of pieces",
            Self::Way => "a way across the board",
            Self::Direction => "a direction",
            Self::Axis => "an axis",
            Self::Board => "a board",
            Self::Placement => "a list [Row, Col, Piece]",
        })
    }
}

/// Which of a move's two boards is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum When {
    /// The board as it is.
    Before,
    /// The board after the move.
    After,
}

/// What a variable can stand for. Each case is of the [`Type`] with its name, and displays as it
/// is written in Prolog.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the cases are described on Type")]
pub enum Value {
    Player(Player),
    Piece(Owner),
    Outcome(Outcome),
    Row(u8),
    Col(u8),
    Square(Square),
    Number(i32),
    Way(Facing),
    Direction(Direction),
    Axis(Axis),
    Board(When),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => write!(f, "player_{player}"),
            Self::Piece(Some(player)) => write!(f, "{player}"),
            Self::Piece(None) => f.write_str("none"),
            Self::Outcome(outcome) => write!(f, "{outcome}"),
            Self::Row(row) => write!(f, "r{row}"),
            Self::Col(col) => write!(f, "c{col}"),
            Self::Square(square) => write!(f, "{}-{}", square.row, square.col),
            Self::Number(number) => write!(f, "{number}"),
            Self::Way(way) => f.write_str(way.name()),
            Self::Direction(direction) => f.write_str(direction.name()),
            Self::Axis(axis) => f.write_str(axis.name()),
            Self::Board(When::Before) => f.write_str("Board"),
            Self::Board(When::After) => f.write_str("Next"),
        }
    }
}
