//! Watches for hands, and says whether the arm may move. It is not a certified safety device.
//!
//! Any one of three cues stops the arm: motion, skin, and something over the black and white checks
//! along the picture's edges. No colour can hide on both kinds of check, and whoever reaches in must
//! cross them. The arm is left out by its joints' positions, and shadows by how little they change,
//! unless they come in over the checks from outside.
//!
//! ```
//! use kibitz_guard::Watch;
//! use kibitz_motion::{Arm, Grasper};
//! use kibitz_table::Table;
//!
//! let table = Table { person: true, ..Table::built_in("gomoku").unwrap() };
//! let mut watch = Watch::new(&table, &Grasper::new(Arm::new(&table)?, &table)?)?;
//! let [width, height] = table.guard().unwrap().lens().size;
//! // With its lens covered, the arm may not move.
//! assert!(watch.judge(0.0, image::RgbImage::new(width, height)).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod checks;
mod coverage;
mod mask;
mod shade;
mod skin;
mod watch;

pub use coverage::Uncovered;
pub use watch::{Alarm, Watch};
