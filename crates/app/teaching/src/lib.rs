//! Teaching kibitz a game, at a table or on the page.
//!
//! ```
//! use kibitz_dice::Seed;
//! use kibitz_teaching::Lesson;
//!
//! let (folder, hexapawn) = (tempfile::tempdir()?, kibitz_games::open("hexapawn".as_ref())?.game);
//! let mut lesson = Lesson::open(folder.path(), None)?;
//! for game in kibitz_play::random_games(&hexapawn, Seed(1), 3) {
//!     println!("{}", lesson.add(game)?);
//! }
//! assert!(Lesson::open(folder.path(), None)?.recall()?.unwrap().starts_with("After 3 games"));
//! # anyhow::Ok(())
//! ```

mod lesson;
mod question;
mod study;

pub use lesson::Lesson;
pub use question::{choices, show, typed_reply};
pub use study::Study;
