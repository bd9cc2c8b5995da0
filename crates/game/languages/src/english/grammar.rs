//! The grammar. Each production pairs words with the literals that they mean, so it can be run
//! either way: a clause's literals choose the words, or the words collect the literals.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use kibitz_board::Size;
use kibitz_rules::form::{Direction, Facing, Literal};

use crate::prolog;

pub(super) struct Production {
    pub symbol: &'static str,
    /// `{symbol}` stands for another phrase, and `{helper}` for a person's own predicate. `{Name}`
    /// stands for a direction, a way or a number that is not negative, and `{-Name}` for the size
    /// of one that is.
    pub words: &'static str,
    /// Variables are shared by the whole sentence. `Side` is the length of a whole line.
    meaning: &'static str,
    /// Whether each literal makes a rule of its own. Such words are read, and never printed.
    pub is_either: bool,
}

const fn say(symbol: &'static str, words: &'static str, meaning: &'static str) -> Production {
    Production { symbol, words, meaning, is_either: false }
}

const fn either(symbol: &'static str, words: &'static str, meaning: &'static str) -> Production {
    Production { symbol, words, meaning, is_either: true }
}

/// The productions of `symbol`, each with its meaning.
pub(super) fn productions(
    symbol: &str,
) -> impl Iterator<Item = (&'static Production, &'static Vec<Literal>)> {
    // No meaning names a square, so they serve a board of any size.
    static MEANINGS: LazyLock<Vec<Vec<Literal>>> = LazyLock::new(|| {
        let meaning = |p: &Production| prolog::literals(p.meaning, Size::new(1, 1)?).ok();
        PRODUCTIONS
            .iter()
            .map(|p| meaning(p).expect("the meanings are in the typed form"))
            .collect()
    });
    PRODUCTIONS.iter().zip(&*MEANINGS).filter(move |(production, _)| production.symbol == symbol)
}

#[rustfmt::skip]
const PRODUCTIONS: &[Production] = &[
    say("sentence", "{move}", ""),
    say("sentence", "{ending}", ""),
    say("sentence", "The board has {Rows} rows and {Columns} columns.", ""),
    say("sentence", "The board in the initial state is {Start}, row by row.", ""),
    say("sentence", "Forward is toward the far row: the {Edge} for player x, and the {Opposite} for player o.", ""),
    say("sentence", "Player {First} moves first.", ""),
    say("sentence", START_IN_CACHES, ""),
    say("sentence", START_ON_HOME_ROWS, ""),
    say("sentence", FIRST_ENDING_COUNTS, ""),
    say("sentence", DRAW, ""),
    say("sentence", ENCLOSING, ""),

    say("move", "A player moves by moving {action}{sequel}{phase}{proviso}.",
        "legal_move(Player, Board, Last)"),
    say("move", "A player may pass.", "legal_move(Player, Board, Next), pass(Board, Next)"),
    say("move", "A player passes when that player has no other move and the opponent has one.",
        "legal_move(Player, Board, Next), forced_pass(Player, Board, Next)"),

    say("sequel", "", ""),
    say("sequel", ", and then turning over every run that it encloses {Around}",
        "turn_enclosed(Player, Around, To, Next, Last)"),
    say("sequel", ", and then capturing every run that it encloses {Around}",
        "take_enclosed(Player, Around, To, Next, Last)"),

    say("phase", "", ""),
    say("phase", ", while {count}", ""),
    say("count", "the number of pieces of that player on the board is {range}", ""),
    say("range", "at most {Most}", "at_most(Player, Board, Most)"),
    say("range", "at least {Least}", "at_least(Player, Board, Least)"),
    say("range", "from {Least} to {Most}", "at_least(Player, Board, Least), at_most(Player, Board, Most)"),

    say("proviso", "", ""),
    say("proviso", ", provided that {helper}{proviso}", ""),

    say("action", "some piece of that player from some cache square for that player to {target}",
        "put_piece(Player, To, Board, Next)"),
    say("action", "some piece of that player from {origin} to {target}",
        "move_piece(Player, From, To, Board, Next)"),
    say("action", "some piece of that player from {origin} {jump}",
        "move_piece(Player, From, To, Board, Next)"),
    say("action", "some piece of that player from {origin} {jump}, capturing the piece jumped over",
        "jump_piece(Player, From, Over, To, Board, Next)"),
    say("action", "some piece of that player from {origin} to some cache square for that player",
        "own(Player, Board, From), take_piece(From, Board, Next)"),
    say("action", "some piece of the opponent from {origin} to some cache square for the opponent",
        "enemy(Player, Board, From), take_piece(From, Board, Next)"),

    say("origin", "some board square", ""),
    say("origin", "some square in the home row of that player", "home_row(Player, From)"),
    say("origin", "some square in the far row of that player", "far_row(Player, From)"),

    say("jump", "over {hurdle} one step {Way} to the {landing} beyond",
        "step(Player, Way, From, Over), beyond(From, Over, To)"),
    say("hurdle", "some piece of the opponent", "enemy(Player, Board, Over)"),
    say("hurdle", "some piece of that player", "own(Player, Board, Over)"),
    say("hurdle", "some piece", "occupied(Board, Over)"),
    say("landing", "empty {square}{footing}", "vacant(Board, To)"),

    say("target", "some empty {square}{way}{footing}", "vacant(Board, To)"),
    say("target", "some {square}{way}{footing} that has some piece of the opponent, which is captured",
        "enemy(Player, Board, To)"),

    say("footing", "", ""),
    say("footing", " with a piece or the edge just {Down}{footing}", "supported(Board, Down, To)"),
    say("footing", " where it encloses some run{footing}", "encloses(Player, Around, Board, To)"),
    say("footing", " where it encloses some run {Closing}{footing}", "encloses(Player, Closing, Board, To)"),

    say("square", "board square", ""),
    say("square", "square in the home row of that player", "home_row(Player, To)"),
    say("square", "square in the far row of that player", "far_row(Player, To)"),

    say("way", "", ""),
    say("way", " one step {Way}", "step(Player, Way, From, To)"),
    say("way", " any number of steps {Way} over empty squares", "slide(Player, Way, Board, From, To)"),
    say("way", " up to {Reach} steps {Way} over empty squares",
        "slide(Player, Way, Board, From, To), within(Reach, From, To)"),
    say("way", " up to {Reach} steps away", "within(Reach, From, To)"),
    say("way", " {Aside} steps sideways", "leap(Player, 0, Aside, From, To)"),
    say("way", " {Ahead} steps forward", "leap(Player, Ahead, 0, From, To)"),
    say("way", " {-Ahead} steps backward", "leap(Player, Ahead, 0, From, To)"),
    say("way", " {Ahead} forward and {Aside} sideways", "leap(Player, Ahead, Aside, From, To)"),
    say("way", " {-Ahead} backward and {Aside} sideways", "leap(Player, Ahead, Aside, From, To)"),
    either("way", " one step {Way} or {Second}", "step(Player, Way, From, To), step(Player, Second, From, To)"),
    either("way", " any number of steps {Way} or {Second} over empty squares",
        "slide(Player, Way, Board, From, To), slide(Player, Second, Board, From, To)"),

    say("ending", "A player {result} when {fact}.", "outcome(Anyone, Board, Outcome)"),
    say("ending", "A player {result} when {fact} and the player to move has no move.",
        "outcome(Anyone, Board, Outcome), has_no_move(Anyone, Board)"),
    say("ending", "A player {result} when {turn}.", "outcome(Player, Board, Outcome)"),

    say("result", "wins", "owns_outcome(Player, Outcome)"),
    say("result", "loses", "opponent(Player, Other), owns_outcome(Other, Outcome)"),
    say("result", "draws", "drawn(Outcome)"),

    say("turn", "that player has no move", "has_no_move(Player, Board)"),
    say("turn", "that player has no move and {fact}", "has_no_move(Player, Board)"),
    say("turn", "that player is to move and {fact}", ""),

    say("fact", "some square in the far row of that player has some piece of that player",
        "own(Player, Board, Square), far_row(Player, Square)"),
    say("fact", "some square in the home row of that player has some piece of that player",
        "own(Player, Board, Square), home_row(Player, Square)"),
    say("fact", "{count}", ""),
    say("fact", "that player has more pieces on the board than the opponent", "has_more(Player, Board)"),
    say("fact", "{helper}", ""),
    say("fact", "some board square has some piece of that player and {helper}", "own(Player, Board, Square)"),
    say("fact", "every square in some {line} has some piece of that player", ""),

    say("line", "row, column or diagonal", "line(Player, Board, Side, any)"),
    say("line", "row", "line(Player, Board, Side, row)"),
    say("line", "column", "line(Player, Board, Side, column)"),
    say("line", "diagonal", "line(Player, Board, Side, diagonal)"),
    say("line", "run of {Length} along a row, column or diagonal",
        "line(Player, Board, Length, any)"),
    say("line", "run of {Length} along a row", "line(Player, Board, Length, row)"),
    say("line", "run of {Length} along a column", "line(Player, Board, Length, column)"),
    say("line", "run of {Length} along a diagonal", "line(Player, Board, Length, diagonal)"),
    either("line", "row or column", "line(Player, Board, Side, row), line(Player, Board, Side, column)"),
    either("line", "row or diagonal", "line(Player, Board, Side, row), line(Player, Board, Side, diagonal)"),
    either("line", "column or diagonal", "line(Player, Board, Side, column), line(Player, Board, Side, diagonal)"),
    either("line", "run of {Length} along a row or column",
        "line(Player, Board, Length, row), line(Player, Board, Length, column)"),
];

pub(super) const START_IN_CACHES: &str =
    "Every cache square for every player in the initial state has some piece of that player.";
pub(super) const START_ON_HOME_ROWS: &str = "Every square in the home row of every player in the initial state has some piece of that player.";
pub(super) const FIRST_ENDING_COUNTS: &str = "When several of these hold, the first one counts.";
pub(super) const DRAW: &str = "A player draws when no player wins and that player has no move.";
pub(super) const ENCLOSING: &str = "A piece encloses a straight run of the opponent's pieces that lies between it and another piece of its player.";

/// The rest of a text after this line is Prolog.
pub(super) const HELPERS: &str = "The names in quotes are defined in Prolog:";

/// The numbers that can be written for a placeholder.
pub(super) fn range(name: &str) -> RangeInclusive<i32> {
    let side = i32::from(Size::MAX_SIDE);
    match name {
        "Most" | "Least" => 0..=side * side,
        "Rows" | "Columns" | "Length" => 1..=side,
        _ => 0..=side,
    }
}

/// The edge that lies that way.
pub(super) fn edge(way: Facing) -> &'static str {
    ["last row", "first row", "last column", "first column"][way as usize]
}

pub(super) fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Forward => "forward",
        Direction::Backward => "backward",
        Direction::Sideways => "sideways",
        Direction::DiagonallyForward => "diagonally forward",
        Direction::DiagonallyBackward => "diagonally backward",
        Direction::Straight => "along a row or column",
        Direction::Diagonally => "along a diagonal",
        Direction::AnyWay => "in any direction",
    }
}

pub(super) fn way(way: Facing) -> &'static str {
    match way {
        Facing::Down => "below it",
        Facing::Up => "above it",
        Facing::Right => "to its right",
        Facing::Left => "to its left",
    }
}

/// What a helper's argument is called, by the grammar's variable for it.
pub(super) const REFERENTS: &[(&str, &str)] = &[
    ("Player", "that player"),
    ("Board", "the board"),
    ("From", "the square moved from"),
    ("To", "the square moved to"),
    ("Square", "that square"),
];
