//! The files that a run leaves behind.

pub use kibitz_learn::folder::{ENGLISH, GAMES, PROLOG};

/// The bag's folder.
pub const BAG: &str = "bag";
/// The run's counts.
pub const REPORT: &str = "report.json";
/// The last picture that the wannabe saw.
pub const PICTURE: &str = "table.png";
/// The nodes' journals, while a run is under way.
pub const JOURNAL: &str = "journal";
/// The calibration that a run made for itself.
pub const CALIBRATION: &str = "calibration";
/// The table that a run made for its game.
pub const TABLE: &str = kibitz_run::TABLE_FILE;
/// All of them.
pub const ALL: [&str; 9] =
    [GAMES, PROLOG, ENGLISH, BAG, REPORT, PICTURE, JOURNAL, CALIBRATION, TABLE];
