//! The predicates that clauses may use. `background.pl` defines each in Prolog.

use std::borrow::Cow;
use std::fmt;

use super::value::Type::{
    self, Axis, Board, Col, Count, Direction, Number, Outcome, Piece, Placement, Player, Row,
    Square, Way,
};

/// What a predicate does in a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Head,
    /// It holds or not whatever the board is, and speaks of no square.
    Relation,
    /// It may speak of the board before the move or of that after it.
    Condition,
    /// It speaks only of the board before the move.
    Precondition,
    /// It asks whether a player has a move, as only an ending may.
    Mobility,
    /// It says which squares a move changes. A move's clause has exactly one.
    Action,
    /// It changes the board that the action left, and comes last.
    Sequel,
    /// A person defined it.
    Helper,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Predicate<'a> {
    pub name: &'a str,
    pub role: Role,
    pub types: Cow<'static, [Type]>,
}

const fn row(role: Role, name: &'static str, types: &'static [Type]) -> Predicate<'static> {
    Predicate { name, role, types: Cow::Borrowed(types) }
}

pub(super) static BUILT_IN: [Predicate; 51] = {
    use Role::{Action, Condition, Head, Mobility, Precondition, Relation, Sequel};
    [
        row(Head, "legal_move", &[Player, Board, Board]),
        row(Head, "outcome", &[Player, Board, Outcome]),
        row(Condition, "own", &[Player, Board, Square]),
        row(Condition, "enemy", &[Player, Board, Square]),
        row(Condition, "vacant", &[Board, Square]),
        row(Condition, "occupied", &[Board, Square]),
        row(Condition, "supported", &[Board, Way, Square]),
        row(Condition, "step", &[Player, Direction, Square, Square]),
        row(Condition, "leap", &[Player, Number, Number, Square, Square]),
        row(Condition, "slide", &[Player, Direction, Board, Square, Square]),
        row(Condition, "within", &[Number, Square, Square]),
        row(Condition, "beyond", &[Square, Square, Square]),
        row(Condition, "far_row", &[Player, Square]),
        row(Condition, "home_row", &[Player, Square]),
        row(Condition, "line", &[Player, Board, Number, Axis]),
        row(Precondition, "encloses", &[Player, Direction, Board, Square]),
        row(Precondition, "at_most", &[Player, Board, Count]),
        row(Precondition, "at_least", &[Player, Board, Count]),
        row(Precondition, "has_more", &[Player, Board]),
        row(Mobility, "has_move", &[Player, Board]),
        row(Mobility, "has_no_move", &[Player, Board]),
        row(Action, "put_piece", &[Player, Square, Board, Board]),
        row(Action, "move_piece", &[Player, Square, Square, Board, Board]),
        row(Action, "take_piece", &[Square, Board, Board]),
        row(Action, "jump_piece", &[Player, Square, Square, Square, Board, Board]),
        row(Action, "pass", &[Board, Board]),
        row(Action, "forced_pass", &[Player, Board, Board]),
        row(Sequel, "turn_enclosed", &[Player, Direction, Square, Board, Board]),
        row(Sequel, "take_enclosed", &[Player, Direction, Square, Board, Board]),
        row(Relation, "drawn", &[Outcome]),
        // The rest are the paper's.
        row(Relation, "player", &[Player]),
        row(Relation, "opponent", &[Player, Player]),
        row(Relation, "piece", &[Piece]),
        row(Relation, "empty", &[Piece]),
        row(Relation, "owns", &[Player, Piece]),
        row(Relation, "win_outcome", &[Outcome]),
        row(Relation, "owns_outcome", &[Player, Outcome]),
        row(Relation, "owns_piece", &[Outcome, Piece]),
        row(Relation, "row", &[Row]),
        row(Relation, "col", &[Col]),
        row(Relation, "row_to_int", &[Row, Number]),
        row(Relation, "col_to_int", &[Col, Number]),
        row(Relation, "inc", &[Number, Number]),
        row(Relation, "dec", &[Number, Number]),
        row(Relation, "forward", &[Player, Row, Row]),
        row(Relation, "sideways", &[Col, Col]),
        row(Relation, "linear", &[Row, Col, Row, Col, Row, Col]),
        row(Condition, "at", &[Row, Col, Board, Piece]),
        row(Condition, "at", &[Row, Col, Board, Piece, Placement]),
        row(Action, "frame", &[Row, Col, Board, Board]),
        row(Action, "frame_obj", &[Placement, Placement, Placement, Placement, Board, Board]),
    ]
};

impl Predicate<'static> {
    /// The background's `name/arity`.
    pub fn find(name: &str, arity: usize) -> Option<Self> {
        BUILT_IN.iter().find(|own| own.name == name && own.types.len() == arity).cloned()
    }

    /// The first of the background's that has this name.
    pub fn called(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|own| own.name == name)
    }
}

impl fmt::Display for Predicate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.name, self.types.len())
    }
}
