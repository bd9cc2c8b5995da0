use std::fmt;

use std::sync::Arc;

use super::{Helper, Type};

macro_rules! predicates {
    ($($(#[$doc:meta])* $case:ident = $name:ident($($type:ident),*);)*) => {
        /// A predicate that rules may use. `prolog/background.pl` defines each in Prolog.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum Predicate {
            $($(#[$doc])* $case,)*
            /// One that a person defined.
            Helper(Arc<Helper>),
        }

        impl Predicate {
            /// Every predicate of kibitz's own.
            pub const ALL: &[Self] = &[$(Self::$case),*];

            /// Its name in Prolog.
            pub fn name(&self) -> &str {
                match self { $(Self::$case => stringify!($name),)* Self::Helper(h) => &h.name }
            }

            /// The types of its arguments.
            pub fn types(&self) -> &[Type] {
                match self { $(Self::$case => &[$(Type::$type),*],)* Self::Helper(h) => &h.types }
            }
        }
    };
}

predicates! {
    /// The head of a rule for moves.
    LegalMove = legal_move(Player, Board, Board);
    /// The head of a rule for endings.
    Outcome = outcome(Player, Board, Outcome);

    /// The square has a piece of the player.
    Own = own(Player, Board, Square);
    /// The square has a piece of the player's opponent.
    Enemy = enemy(Player, Board, Square);
    /// The square has no piece.
    Vacant = vacant(Board, Square);
    /// The square has a piece.
    Occupied = occupied(Board, Square);
    /// The next square that way has a piece, or there is none.
    Supported = supported(Board, Way, Square);
    /// The second square is some steps from the first, and those between are vacant.
    Slide = slide(Player, Direction, Board, Square, Square);
    /// The squares are at most so many steps apart.
    Within = within(Number, Square, Square);
    /// The third square is as far past the second as that is past the first.
    Beyond = beyond(Square, Square, Square);
    /// A piece of the player on the square would enclose some of the opponent's.
    Encloses = encloses(Player, Direction, Board, Square);
    /// The player has no more pieces on the board than this.
    AtMost = at_most(Player, Board, Count);
    /// The player has no fewer pieces on the board than this.
    AtLeast = at_least(Player, Board, Count);
    /// The player has more pieces on the board than the opponent.
    HasMore = has_more(Player, Board);
    /// The second square is one step from the first.
    Step = step(Player, Direction, Square, Square);
    /// The second square is so many ahead of the first, and so many to either side.
    Leap = leap(Player, Number, Number, Square, Square);
    /// The player can go no further forward from the square.
    FarRow = far_row(Player, Square);
    /// The player can go no further back from the square.
    HomeRow = home_row(Player, Square);
    /// The player has so many pieces next to each other in a line.
    Line = line(Player, Board, Number, Axis);
    /// The move puts a piece from the player's cache on the square.
    PutPiece = put_piece(Player, Square, Board, Board);
    /// The move takes the player's piece from the first square to the second.
    MovePiece = move_piece(Player, Square, Square, Board, Board);
    /// The move empties the square.
    TakePiece = take_piece(Square, Board, Board);
    /// As [`Predicate::MovePiece`] from the first square to the third, and empties the second.
    JumpPiece = jump_piece(Player, Square, Square, Square, Board, Board);
    /// The move changes nothing.
    Pass = pass(Board, Board);
    /// The move changes nothing, and only the opponent has a move that does.
    ForcedPass = forced_pass(Player, Board, Board);
    /// After the action, the pieces enclosed from the square become the player's.
    TurnEnclosed = turn_enclosed(Player, Direction, Square, Board, Board);
    /// After the action, the pieces enclosed from the square are captured.
    TakeEnclosed = take_enclosed(Player, Direction, Square, Board, Board);
    /// The outcome is a draw.
    Drawn = drawn(Outcome);

    /// Either player.
    Player = player(Player);
    /// The two players differ.
    Opponent = opponent(Player, Player);
    /// Any content of a square.
    Piece = piece(Piece);
    /// The piece is `none`.
    Empty = empty(Piece);
    /// The piece is the player's.
    Owns = owns(Player, Piece);
    /// Someone wins.
    WinOutcome = win_outcome(Outcome);
    /// The player wins.
    OwnsOutcome = owns_outcome(Player, Outcome);
    /// The piece is the winner's.
    OwnsPiece = owns_piece(Outcome, Piece);
    /// Any row.
    Row = row(Row);
    /// Any column.
    Col = col(Col);
    /// The row has this number.
    RowToInt = row_to_int(Row, Number);
    /// The column has this number.
    ColToInt = col_to_int(Col, Number);
    /// The second number is one more.
    Inc = inc(Number, Number);
    /// The second number is one less.
    Dec = dec(Number, Number);
    /// The second row is the next for x, or the previous for o.
    Forward = forward(Player, Row, Row);
    /// The columns are neighbours.
    Sideways = sideways(Col, Col);
    /// Three different squares lie on one straight line.
    Linear = linear(Row, Col, Row, Col, Row, Col);
    /// The board has the piece there.
    At = at(Row, Col, Board, Piece);
    /// As [`Predicate::At`], and names that placement.
    AtPlacement = at(Row, Col, Board, Piece, Placement);
    /// The boards agree on all other squares.
    Frame = frame(Row, Col, Board, Board);
    /// The first board has the first two placements, the second has the last two on the same
    /// squares, and the boards agree on all others.
    FrameObj = frame_obj(Placement, Placement, Placement, Placement, Board, Board);
    /// The player has a legal move.
    HasMove = has_move(Player, Board);
    /// The player has no legal move.
    HasNoMove = has_no_move(Player, Board);
}

impl Predicate {
    /// The predicate `name/arity`.
    pub fn find(name: &str, arity: usize) -> Option<Self> {
        Self::ALL.iter().find(|p| p.name() == name && p.types().len() == arity).cloned()
    }

    /// Whether it says which squares a move changes. A move's clause has exactly one such.
    pub fn is_action(&self) -> bool {
        use Predicate::{
            ForcedPass, Frame, FrameObj, JumpPiece, MovePiece, Pass, PutPiece, TakePiece,
        };
        matches!(
            self,
            PutPiece | MovePiece | TakePiece | JumpPiece | Pass | ForcedPass | Frame | FrameObj
        )
    }

    /// Whether it changes the board that the action left. Such a literal comes last.
    pub fn is_sequel(&self) -> bool {
        matches!(self, Self::TurnEnclosed | Self::TakeEnclosed)
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.name(), self.types().len())
    }
}
