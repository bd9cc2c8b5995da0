//! The table as a physical thing: pieces, arm, cameras and faults. It knows no game.
//!
//! ```
//! use kibitz_sim::World;
//! use kibitz_table::{Eye, Faults, Table};
//!
//! let mut world = World::new(Table::built_in("so101").unwrap(), Faults::default(), 1)?;
//! assert_eq!(world.board().to_string(), ".../.../...");
//! assert_eq!(world.photograph(Eye::Main).unwrap().dimensions(), (640, 480));
//! # Ok::<(), kibitz_motion::ModelError>(())
//! ```

mod flaws;
mod looks;
mod person;
mod render;
mod scene;
mod world;

pub use person::{Person, Reach};
pub use world::{Fate, World};
