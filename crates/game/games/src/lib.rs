//! The built-in games, embedded from `config/games`, and any other by its file.
//!
//! ```
//! use kibitz_board::Game;
//!
//! let hexapawn = kibitz_games::open("hexapawn".as_ref())?.game;
//! assert_eq!(hexapawn.moves(&hexapawn.initial()).len(), 3);
//! # anyhow::Ok(())
//! ```

mod go;
mod named;

use kibitz_languages::prolog;
use kibitz_rules::form::Rules;

pub use self::go::Go;
pub use self::named::{NamedGame, open};

/// How many decisive games the wannabe watches, unless a game says otherwise.
pub const TRAINING_GAMES: u32 = 10;

/// A game that kibitz knows by name.
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its rules file.
    pub prolog: &'static str,
    /// Its rules file.
    pub text: &'static str,
    /// How many decisive games the wannabe watches.
    pub training_games: u32,
}

macro_rules! built_in {
    ($name:literal, $training_games:expr) => {
        BuiltIn {
            name: $name,
            prolog: include_str!(concat!("../../../../config/games/", $name, ".pl")),
            text: include_str!(concat!("../../../../config/games/", $name, ".rules")),
            training_games: $training_games,
        }
    };
}

/// Every built-in game.
pub const ALL: &[BuiltIn] = &[
    built_in!("tictactoe", 6),
    built_in!("hexapawn", TRAINING_GAMES),
    built_in!("hexapawn-a", TRAINING_GAMES),
    built_in!("hexapawn-b", TRAINING_GAMES),
    built_in!("hexapawn-c", TRAINING_GAMES),
    built_in!("hexapawn-d", TRAINING_GAMES),
    built_in!("octapawn", TRAINING_GAMES),
    built_in!("misere-tictactoe", TRAINING_GAMES),
    built_in!("three-mens-morris", TRAINING_GAMES),
    built_in!("connect-four", TRAINING_GAMES),
    built_in!("gomoku", TRAINING_GAMES),
    built_in!("breakthrough", TRAINING_GAMES),
    built_in!("knightthrough", TRAINING_GAMES),
    built_in!("clobber", TRAINING_GAMES),
    built_in!("jumpers", TRAINING_GAMES),
    built_in!("queens", TRAINING_GAMES),
    built_in!("othello", TRAINING_GAMES),
];

macro_rules! more {
    ($($name:literal),*) => {
        &[$(BuiltIn {
            name: $name,
            prolog: "",
            text: include_str!(concat!("../../../../config/games/", $name, ".rules")),
            training_games: TRAINING_GAMES,
        }),*]
    };
}

/// The built-in games that have no Prolog file.
pub const MORE: &[BuiltIn] = more![
    "chess",
    "checkers",
    "international-draughts",
    "go",
    "hex",
    "nine-mens-morris",
    "amazons",
    "lines-of-action",
    "xiangqi",
    "fox-and-geese"
];

/// The game called `name`.
pub fn find(name: &str) -> Option<BuiltIn> {
    ALL.iter().chain(MORE).copied().find(|game| game.name == name)
}

impl BuiltIn {
    /// Its rules.
    pub fn read(&self) -> kibitz_rules::Rules {
        kibitz_rules::Rules::read(self.text, None).expect("the tests read every built-in game")
    }

    /// Its rules on a board of another size.
    pub fn resized(
        &self,
        size: kibitz_board::Size,
    ) -> Result<kibitz_rules::Rules, kibitz_files::Fault> {
        // A line of the built-in file would mean nothing to whoever asked.
        let first = |faults: Vec<kibitz_files::Fault>| {
            faults.into_iter().take(1).map(|fault| fault.cause).collect::<String>()
        };
        kibitz_rules::Rules::read(self.text, Some(size))
            .map_err(|faults| kibitz_files::Fault::new(None, first(faults)))
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        prolog::read(self.prolog).expect("the tests read every built-in game").rules
    }
}
