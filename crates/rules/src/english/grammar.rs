//! The grammar. Each production pairs words with the literals that they mean, so it can be run
//! either way: a clause's literals choose the words, or the words collect the literals.

pub(super) struct Production {
    pub symbol: &'static str,
    /// `{symbol}` stands for another phrase, `{Name}` for a number that is not negative, and
    /// `{-Name}` for the size of one that is.
    pub words: &'static str,
    /// Variables are shared by the whole sentence. `Side` is the side of a square board.
    pub meaning: &'static str,
}

const fn say(symbol: &'static str, words: &'static str, meaning: &'static str) -> Production {
    Production { symbol, words, meaning }
}

#[rustfmt::skip]
pub(super) const PRODUCTIONS: &[Production] = &[
    say("move", "A player moves by moving {action}.", "legal_move(Player, Board, Next)"),

    say("action", "some piece of that player from some cache square for that player to {target}",
        "put_piece(Player, To, Board, Next)"),
    say("action", "some piece of that player from {origin} to {target}",
        "move_piece(Player, From, To, Board, Next)"),
    say("action", "some piece of that player from {origin} to some cache square for that player",
        "own(Player, Board, From), take_piece(From, Board, Next)"),
    say("action", "some piece of the opponent from {origin} to some cache square for the opponent",
        "enemy(Player, Board, From), take_piece(From, Board, Next)"),

    say("origin", "some board square", ""),
    say("origin", "some square in the home row of that player", "home_row(Player, From)"),
    say("origin", "some square in the far row of that player", "far_row(Player, From)"),

    say("target", "some empty {square}{way}", "vacant(Board, To)"),
    say("target", "some {square}{way} that has some piece of the opponent, which is captured",
        "enemy(Player, Board, To)"),

    say("square", "board square", ""),
    say("square", "square in the home row of that player", "home_row(Player, To)"),
    say("square", "square in the far row of that player", "far_row(Player, To)"),

    say("way", "", ""),
    say("way", " one step forward", "step(Player, forward, From, To)"),
    say("way", " one step backward", "step(Player, backward, From, To)"),
    say("way", " one step sideways", "step(Player, sideways, From, To)"),
    say("way", " one step diagonally forward", "step(Player, diagonally_forward, From, To)"),
    say("way", " one step diagonally backward", "step(Player, diagonally_backward, From, To)"),
    say("way", " one step forward, backward or sideways", "step(Player, straight, From, To)"),
    say("way", " one step away diagonally", "step(Player, diagonally, From, To)"),
    say("way", " one step away in any direction", "step(Player, any_way, From, To)"),
    say("way", " {Aside} steps sideways", "leap(Player, 0, Aside, From, To)"),
    say("way", " {Ahead} steps forward", "leap(Player, Ahead, 0, From, To)"),
    say("way", " {-Ahead} steps backward", "leap(Player, Ahead, 0, From, To)"),
    say("way", " {Ahead} forward and {Aside} sideways", "leap(Player, Ahead, Aside, From, To)"),
    say("way", " {-Ahead} backward and {Aside} sideways", "leap(Player, Ahead, Aside, From, To)"),

    say("ending", "A player {result} when {fact}.", "outcome(Anyone, Board, Outcome)"),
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
];

pub(super) const START_IN_CACHES: &str =
    "Every cache square for every player in the initial state has some piece of that player.";
pub(super) const START_ON_HOME_ROWS: &str = "Every square in the home row of every player in the initial state has some piece of that player.";
pub(super) const FIRST_ENDING_COUNTS: &str = "When several of these hold, the first one counts.";
pub(super) const DRAW: &str = "A player draws when no player wins and that player has no move.";
