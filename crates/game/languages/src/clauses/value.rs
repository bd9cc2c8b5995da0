//! The types of arguments, and their values.

use std::fmt;

use kibitz_board::{Outcome, Owner, Player, Size, Square};
use kibitz_files::Fault;

use crate::prolog_syntax::Tree;

/// The type of an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Player,
    Piece,
    Outcome,
    Row,
    Col,
    Square,
    /// From -20 to 20.
    Number,
    /// From 0 to 400.
    Count,
    Way,
    Direction,
    Axis,
    Board,
    /// `[Row, Col, Piece]`.
    Placement,
}

/// Each is also the name of an idea in the library.
const DIRECTIONS: [&str; 8] = [
    "forward",
    "backward",
    "sideways",
    "diagonally_forward",
    "diagonally_backward",
    "straight",
    "diagonally",
    "any_way",
];

/// A word of the clauses, and the library's idea for it.
const WAYS: [(&str, &str); 4] =
    [("down", "downward"), ("up", "upward"), ("right", "rightward"), ("left", "leftward")];
const AXES: [(&str, &str); 4] = [
    ("any", "any_way"),
    ("row", "horizontally"),
    ("column", "vertically"),
    ("diagonal", "diagonally"),
];

impl Type {
    /// The types of a placement's parts.
    pub const PLACEMENT: [Self; 3] = [Self::Row, Self::Col, Self::Piece];

    /// Every constant of this type on a board of `size`. Boards and placements have none.
    pub fn constants(self, size: Size) -> Vec<Value> {
        let most = i32::from(Size::MAX_SIDE);
        let ways = |(word, idea)| Value::Ways { word, idea };
        match self {
            Self::Player => Player::BOTH.map(Value::Player).into(),
            Self::Piece => [Some(Player::X), Some(Player::O), None].map(Value::Piece).into(),
            Self::Outcome => Outcome::ALL.map(Value::Outcome).into(),
            Self::Row => (0..size.rows()).map(Value::Row).collect(),
            Self::Col => (0..size.cols()).map(Value::Col).collect(),
            Self::Square => size.squares().map(Value::from).collect(),
            Self::Number => (-most..=most).map(Value::Number).collect(),
            Self::Count => (0..=most * most).map(Value::Number).collect(),
            Self::Way => WAYS.map(ways).into(),
            Self::Direction => DIRECTIONS.map(|word| ways((word, word))).into(),
            Self::Axis => AXES.map(ways).into(),
            Self::Board | Self::Placement => Vec::new(),
        }
    }

    /// The constant that `tree` spells.
    pub fn read(self, tree: &Tree, size: Size) -> Result<Value, Fault> {
        one_of(tree, &self.constants(size), |value| value.to_string(), &self.to_string())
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum When {
    Before,
    After,
}

/// A square, as far as it is known before the game is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Fixed(Square),
    /// Its number is its own within a clause.
    Variable(usize),
}

/// What an argument stands for. A constant displays as it is written in Prolog.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Player(Player),
    Piece(Owner),
    Outcome(Outcome),
    Row(u8),
    Col(u8),
    Place(Place),
    Number(i32),
    /// A way, a direction or an axis.
    Ways {
        word: &'static str,
        idea: &'static str,
    },
    Board(When),
}

impl Value {
    /// The same as `you` see it, for whom x means "mine".
    pub fn seen_by(self, you: Player) -> Self {
        let seen = |side| if side == you { Player::X } else { Player::O };
        match self {
            Self::Player(side) => Self::Player(seen(side)),
            Self::Piece(owner) => Self::Piece(owner.map(seen)),
            Self::Outcome(Outcome::Win(side)) => Self::Outcome(Outcome::Win(seen(side))),
            other => other,
        }
    }

    pub fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub fn place(self) -> Option<Place> {
        if let Self::Place(place) = self { Some(place) } else { None }
    }
}

impl From<Square> for Value {
    fn from(square: Square) -> Self {
        Self::Place(Place::Fixed(square))
    }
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
            Self::Place(Place::Fixed(square)) => write!(f, "{}-{}", square.row, square.col),
            Self::Number(number) => write!(f, "{number}"),
            Self::Ways { word, .. } => f.write_str(word),
            Self::Place(Place::Variable(_)) | Self::Board(_) => f.write_str("_"),
        }
    }
}

/// The option that is spelt like `tree`.
pub(super) fn one_of<T: Copy>(
    tree: &Tree,
    options: &[T],
    spelling: impl Fn(T) -> String,
    kind: &str,
) -> Result<T, Fault> {
    const MOST_LISTED: usize = 8;
    let (written, mut names) =
        (tree.to_string(), Vec::from_iter(options.iter().map(|&o| spelling(o))));
    if let Some(i) = names.iter().position(|name| *name == written) {
        return Ok(options[i]);
    }
    if names.len() > MOST_LISTED {
        names.splice(2..names.len() - 1, ["...".to_owned()]);
    }
    let expected = if names.is_empty() { "a variable".to_owned() } else { names.join(", ") };
    let fault = Fault::new(tree.line, format!("`{written}` is not {kind}: expected {expected}"));
    // A word that is none of the options is a slip, but `Row-Column` may well be meant.
    Err(Fault { is_untyped: !tree.children().is_empty(), ..fault })
}
