//! Recording games from pictures, for the terminal and the page. A [`Viewing`] goes through the pictures.
//! From it [`watch`] finds games with no rules known, and [`transcribe`] finds legal ones. The page keeps its
//! recordings in a [`library`].
//!
//! ```
//! use indicatif::ProgressBar;
//! use kibitz_footage::Still;
//! use kibitz_recording::{Aim, Eye, Inference, RecordFile, Subject, Viewing, transcribe};
//! use kibitz_studio::{Room, View};
//!
//! let stills = ["x........", "x.o......"].map(|row| {
//!     let board = format!("{row}{}", "/.........".repeat(8)).parse()?;
//!     let picture = Room::homely(9).photograph(&View::SEATED, &board, None).picture;
//!     Ok(Still { picture, name: row.into(), scale: 1.0, is_video: false, progress: 0.0 })
//! });
//! let (eye, bar) = (Eye::new(Aim::default(), None), ProgressBar::hidden());
//! let mut viewing = Viewing::new(Box::new(stills.into_iter()), eye, bar, Default::default());
//! let mut file = RecordFile::new(None, None, Default::default())?;
//! let games = transcribe(&mut viewing, Subject::Go, Inference::Full, &mut file)?;
//! assert_eq!(games[0].turns.len(), 2);
//! # anyhow::Ok(())
//! ```

mod aim;
mod eye;
mod film;
pub mod header;
pub mod library;
mod record_file;
mod record_format;
mod transcribing;
mod viewing;

pub use aim::Aim;
pub use eye::{Eye, TaughtBoard};
pub use film::{account, watch};
pub use record_file::RecordFile;
pub use record_format::RecordFormat;
pub use transcribing::{Inference, Subject, transcribe};
pub use viewing::{BAR_STEPS, Stills, Viewing, live};
