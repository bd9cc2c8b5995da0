//! The table as a physical thing: pieces, arm and camera. It knows no game.
//!
//! ```
//! use kibitz_sim::World;
//! use kibitz_table::Table;
//!
//! let mut world = World::new(Table::built_in("so101").unwrap(), 1)?;
//! assert_eq!(world.board().to_string(), ".../.../...");
//! assert_eq!(world.photograph().dimensions(), (640, 480));
//! # Ok::<(), kibitz_motion::ModelError>(())
//! ```

mod furniture;
mod hand;
mod looks;
mod render;
mod scene;
mod world;

pub use world::World;
