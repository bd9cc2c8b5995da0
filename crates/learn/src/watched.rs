use kibitz_rules::Square;
use kibitz_rules::log::Record;

/// A game, with what is known of how well it was seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Watched {
    /// The most probable boards.
    pub record: Record,
    /// The squares that vision was not sure of.
    pub unsure: Vec<Unsure>,
}

/// Vision's belief about one square of one board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unsure {
    /// The board's index in its game.
    pub turn: usize,
    /// The square.
    pub square: Square,
    /// The probabilities that it is empty, has an X, and has an O.
    pub belief: [f64; 3],
}

impl From<Record> for Watched {
    fn from(record: Record) -> Self {
        Self { record, unsure: Vec::new() }
    }
}
