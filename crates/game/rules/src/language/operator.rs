//! The operators, of which every idea is made. `docs/rules.md` says what each one means.

use std::fmt;

/// What a term stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// A set of cells.
    Cells,
    /// A set of directions.
    Ways,
    /// A relation between cells.
    Path,
    /// A whole number.
    Number,
    /// True or false.
    Fact,
    /// The edits that a player may choose between.
    Move,
    /// A sentence of the rules.
    Rule,
    /// x, o or neither.
    Side,
    /// A kind of piece.
    Kind,
    /// A mark's name, some cells' names, or the like.
    Text,
}

impl Type {
    /// Every type.
    pub const ALL: [Self; 10] = {
        use Type::*;
        [Cells, Ways, Path, Number, Fact, Move, Rule, Side, Kind, Text]
    };

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["cells", "ways", "path", "number", "fact", "move", "rule", "side", "kind", "text"]
            [self as usize]
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! operators {
    (@type T) => { None };
    (@type $type:ident) => { Some(Type::$type) };
    ($($(#[$doc:meta])* $case:ident = $name:literal ($($arg:ident),*) -> $result:ident;)*) => {
        /// An operator. In its signature, `T` is one type throughout: cells, a path, a number, a fact or
        /// a move.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Operator {
            $($(#[$doc])* $case,)*
        }

        impl Operator {
            /// Every operator.
            pub const ALL: &[Self] = &[$(Self::$case),*];

            /// Its name in a rules file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$case => $name,)* }
            }

            /// The types of its arguments, with `None` for `T`.
            pub fn parameters(self) -> &'static [Option<Type>] {
                match self { $(Self::$case => &[$(operators!(@type $arg)),*],)* }
            }

            /// The type of its result, or `None` for `T`.
            pub fn result(self) -> Option<Type> {
                match self { $(Self::$case => operators!(@type $result),)* }
            }
        }
    };
}

operators! {
    /// The player of whom the rule speaks.
    You = "you"() -> Side;
    /// That player's opponent.
    Other = "other"() -> Side;
    /// Player x.
    X = "x"() -> Side;
    /// Player o.
    O = "o"() -> Side;
    /// The owner of the neutral pieces.
    Neither = "neither"() -> Side;
    /// Every kind; and where one is needed, the side's first.
    AnyKind = "any_kind"() -> Kind;

    /// All cells.
    Everywhere = "everywhere"() -> Cells;
    /// The cells with no piece.
    Empty = "empty"() -> Cells;
    /// The cells with a piece of the side.
    Pieces = "pieces"(Side) -> Cells;
    /// The cells with a piece of the kind.
    OfKind = "of_kind"(Kind) -> Cells;
    /// The rows from one number to another, counted from 1 as the game's notation does.
    Rows = "rows"(Number, Number) -> Cells;
    /// The columns from one number to another, counted from 1 at the left.
    Columns = "columns"(Number, Number) -> Cells;
    /// The rows or columns that lie across your way, from one number to another, counted from 1 at your end.
    Ranks = "ranks"(Number, Number) -> Cells;
    /// The cells with these names, such as `"a1 b2"`.
    Squares = "squares"(Text) -> Cells;
    /// The cells that have a mark. A turn begins with no marks.
    Marked = "marked"(Text) -> Cells;
    /// `&`
    Intersection = "intersection"(Cells, Cells) -> Cells;
    /// `|`
    Union = "union"(Cells, Cells) -> Cells;
    /// `!`
    Complement = "complement"(Cells) -> Cells;
    /// The cells to which the path leads from any of these.
    Reach = "reach"(Cells, Path) -> Cells;
    /// The first of the cells, row by row from the top, if there is one.
    First = "first"(Cells) -> Cells;
    /// Each of the cells for which the fact holds while it alone has the mark.
    Those = "those"(Text, Cells, Fact) -> Cells;
    /// The union of the cells after each way to make the move.
    Gather = "gather"(Cells, Move) -> Cells;
    /// The cells on the board as this turn began.
    AtTurnStart = "at_turn_start"(Cells) -> Cells;
    /// The cells as the last turn began; at the start of the game, as they are.
    Previously = "previously"(Cells) -> Cells;
    /// The cells that have been among these at the start of every turn.
    Always = "always"(Cells) -> Cells;

    /// The board's link that goes down and right by the signs of these numbers.
    Compass = "compass"(Number, Number) -> Ways;
    /// The board's link that goes ahead and to the right, as you face, by the signs of these numbers.
    Step = "step"(Number, Number) -> Ways;
    /// So many cells ahead and to the right, as you face, whatever lies between.
    Leap = "leap"(Number, Number) -> Ways;
    /// The direction of the innermost `along`.
    Onward = "onward"() -> Ways;
    /// `|`
    EitherWay = "either_way"(Ways, Ways) -> Ways;
    /// The opposite directions.
    Reversed = "reversed"(Ways) -> Ways;
    /// Each link, turned clockwise by so many of the board's directions. A leap gives none.
    Turned = "turned"(Number, Ways) -> Ways;

    /// One step in any of the directions.
    Go = "go"(Ways) -> Path;
    /// From each of the cells to itself.
    Only = "only"(Cells) -> Path;
    /// `;`
    Compose = "compose"(Path, Path) -> Path;
    /// `|`
    EitherPath = "either_path"(Path, Path) -> Path;
    /// The path, any number of times, or not at all.
    Closure = "closure"(Path) -> Path;
    /// The path, so many times; and no path if the number is below 0.
    Power = "power"(Number, Path) -> Path;
    /// The path, from its end to its start.
    Back = "back"(Path) -> Path;

    /// How many cells.
    Count = "count"(Cells) -> Number;
    /// `+`
    Plus = "plus"(Number, Number) -> Number;
    /// `-`
    Minus = "minus"(Number, Number) -> Number;
    /// `*`
    Times = "times"(Number, Number) -> Number;
    /// `/`, rounded toward 0. Division by 0 gives 0.
    Quotient = "quotient"(Number, Number) -> Number;
    /// The board's rows.
    Height = "height"() -> Number;
    /// The board's columns.
    Width = "width"() -> Number;
    /// How many such pieces the side starts with in hand.
    Stock = "stock"(Side, Kind) -> Number;
    /// The sum of the number after each turn so far.
    Total = "total"(Number) -> Number;
    /// After how many of the latest turns, one after another, the fact held.
    Streak = "streak"(Fact) -> Number;
    /// How many turns of the side, this one included, have begun with the board as it is.
    Occurrences = "occurrences"(Side) -> Number;

    /// Whether there is such a cell.
    Some = "some"(Cells) -> Fact;
    /// `>=`
    AtLeast = "at_least"(Number, Number) -> Fact;
    /// `>`
    Greater = "greater"(Number, Number) -> Fact;
    /// `==`
    Equal = "equal"(Number, Number) -> Fact;
    /// `&`
    And = "and"(Fact, Fact) -> Fact;
    /// `|`
    Or = "or"(Fact, Fact) -> Fact;
    /// `!`
    Not = "not"(Fact) -> Fact;
    /// Whether you are that side.
    YouAre = "you_are"(Side) -> Fact;
    /// Whether the turn that is about to begin, or is under way, is yours.
    YourTurn = "your_turn"() -> Fact;
    /// Whether there is a way to make the move.
    Could = "could"(Move) -> Fact;

    /// Gives the mark to any one of the cells, and to no other.
    Choose = "choose"(Text, Cells) -> Move;
    /// Gives the mark to all of the cells, and to no other.
    Mark = "mark"(Text, Cells) -> Move;
    /// Puts such a piece on each of the cells. It cannot be done if the side has no such kind.
    Put = "put"(Side, Kind, Cells) -> Move;
    /// Empties the cells.
    Clear = "clear"(Cells) -> Move;
    /// Empties the first cells, and gives each of the second what the first of them held.
    Carry = "carry"(Cells, Cells) -> Move;
    /// Makes the pieces on the cells the side's, if it has their kind.
    Convert = "convert"(Side, Cells) -> Move;
    /// Changes nothing, and can be done only if the fact holds.
    Require = "require"(Fact) -> Move;
    /// `;`
    Then = "then"(Move, Move) -> Move;
    /// `|`
    Either = "either"(Move, Move) -> Move;
    /// The first move, or the second if there is no way to make the first.
    OrElse = "or_else"(Move, Move) -> Move;
    /// The move, any number of times, or not at all.
    Repeat = "repeat"(Move) -> Move;
    /// Those ways to make the move after which the number is greatest.
    Most = "most"(Number, Move) -> Move;
    /// A turn begun here by `may` and `afterwards` alone. Within itself it cannot be done.
    AnyMove = "any_move"() -> Move;
    /// A legal turn begun here. It is for endings only.
    Turn = "turn"() -> Move;

    /// The second if the fact holds, and else the third.
    If = "if"(Fact, T, T) -> T;
    /// With each of the directions as `onward`: the union, the sum, whether any holds, or the choice.
    Along = "along"(Ways, T) -> T;
    /// With `you` and `other` exchanged.
    Opponent = "opponent"(T) -> T;

    /// `&`
    Rules = "rules"(Rule, Rule) -> Rule;
    /// A turn may begin with this move.
    May = "may"(Move) -> Rule;
    /// Each turn goes on with this move.
    Afterwards = "afterwards"(Move) -> Rule;
    /// No turn may end with this fact holding.
    Forbid = "forbid"(Fact) -> Rule;
    /// If any turn can end with this fact holding, it must.
    Insist = "insist"(Fact) -> Rule;
    /// A turn must end with this number as great as can be.
    Maximize = "maximize"(Number) -> Rule;
    /// A player with no other turn makes this move.
    IfStuck = "if_stuck"(Move) -> Rule;
    /// You win when this holds.
    Win = "win"(Fact) -> Rule;
    /// You lose when this holds.
    Lose = "lose"(Fact) -> Rule;
    /// The game is drawn when this holds of either player.
    Draw = "draw"(Fact) -> Rule;

    /// The board's rows and columns.
    Board = "board"(Number, Number) -> Rule;
    /// The start, row by row.
    Diagram = "diagram"(Text) -> Rule;
    /// Which cells are linked: the name of a [`crate::Lattice`].
    Lattice = "lattice"(Text) -> Rule;
    /// A drawn line, by the names of its ends and corners.
    DrawnLine = "drawn_line"(Text) -> Rule;
    /// Links each of the named cells to the next, in one direction however the line bends.
    Curve = "curve"(Text, Text) -> Rule;
    /// A kind's name, x's letter for it and o's. A side with no letter has no such piece.
    PieceKind = "piece_kind"(Text, Text, Text) -> Rule;
    /// A neutral kind's name and letter.
    NeutralKind = "neutral_kind"(Text, Text) -> Rule;
    /// The side starts with such a piece on each of the cells, as it sees them.
    SetUp = "set_up"(Side, Kind, Cells) -> Rule;
    /// The side starts with so many such pieces in hand.
    Hand = "hand"(Side, Kind, Number) -> Rule;
    /// Who moves first.
    Starts = "starts"(Side) -> Rule;
    /// Which way is ahead for x: the name of a [`crate::Facing`].
    XFaces = "x_faces"(Text) -> Rule;
    /// What people call the side.
    SideName = "side_name"(Side, Text) -> Rule;
    /// How people name cells: the name of a [`crate::Notation`].
    Notation = "notation"(Text) -> Rule;
}

impl Operator {
    /// The types that `T` can be.
    pub const GENERIC: [Type; 5] = [Type::Cells, Type::Path, Type::Number, Type::Fact, Type::Move];

    /// The operator with this name.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|operator| operator.name() == name)
    }

    /// Whether it states a part of the [`crate::Setting`].
    pub fn is_setting(self) -> bool {
        self >= Self::Board
    }

    /// The sign that is written between its arguments, or before its only one.
    pub fn sign(self) -> Option<&'static str> {
        Some(match self {
            Self::Union | Self::EitherWay | Self::EitherPath | Self::Or | Self::Either => "|",
            Self::Compose | Self::Then => ";",
            Self::Intersection | Self::And | Self::Rules => "&",
            Self::Complement | Self::Not => "!",
            Self::AtLeast => ">=",
            Self::Greater => ">",
            Self::Equal => "==",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::Quotient => "/",
            _ => return None,
        })
    }
}

/// How tightly a sign binds, from 1.
pub(super) fn precedence(sign: &str) -> Option<u8> {
    let levels: [&[&str]; 7] =
        [&["|"], &[";"], &["&"], &[">=", ">", "==", "<=", "<"], &["+", "-"], &["*", "/"], &["!"]];
    levels.iter().position(|level| level.contains(&sign)).map(|index| index as u8 + 1)
}
