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

use kibitz_board::Size;
use kibitz_files::Fault;
use kibitz_rules::Rules;

pub use self::go::Go;
pub use self::named::{NamedGame, load, open};

/// How many decisive games the wannabe watches, unless a game says otherwise.
pub const TRAINING_GAMES: u32 = 10;

/// A game that kibitz knows by name.
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its rules file.
    pub text: &'static str,
    /// How many decisive games the wannabe watches.
    pub training_games: u32,
}

macro_rules! built_in {
    ($name:literal, $training_games:expr) => {
        BuiltIn {
            name: $name,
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
    built_in!("chess", TRAINING_GAMES),
    built_in!("checkers", TRAINING_GAMES),
    built_in!("international-draughts", TRAINING_GAMES),
    built_in!("go", TRAINING_GAMES),
    built_in!("hex", TRAINING_GAMES),
    built_in!("nine-mens-morris", TRAINING_GAMES),
    built_in!("amazons", TRAINING_GAMES),
    built_in!("lines-of-action", TRAINING_GAMES),
    built_in!("xiangqi", TRAINING_GAMES),
    built_in!("fox-and-geese", TRAINING_GAMES),
];

/// The game called `name`.
pub fn find(name: &str) -> Option<BuiltIn> {
    ALL.iter().copied().find(|game| game.name == name)
}

impl BuiltIn {
    /// Its rules.
    pub fn rules(&self) -> Rules {
        Rules::read(self.text, None).expect("the tests read every built-in game")
    }

    /// Its rules on a board of another size.
    pub fn resized(&self, size: Size) -> Result<Rules, Fault> {
        // A line of the built-in file would mean nothing to whoever asked.
        Rules::read(self.text, Some(size))
            .map_err(|mut faults| Fault { line: None, ..faults.swap_remove(0) })
    }
}
