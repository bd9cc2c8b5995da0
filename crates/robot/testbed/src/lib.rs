//! A simulated robot in one process: the simulator and vision, behind the traits that
//! [`kibitz_handling`] works through. Calibrating the simulator, tests and benchmarks need no bus with it.
//!
//! ```
//! use kibitz_sim::World;
//! use kibitz_table::{Faults, Table, Viewer};
//! use kibitz_testbed::Simulated;
//!
//! let table = Table::built_in("so101").unwrap();
//! let mut robot = Simulated::new(World::new(table.clone(), Faults::default(), 1)?, table);
//! assert_eq!(robot.scan(Viewer::Wannabe, 0)??.reading.to_string(), ".../.../...");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod simulated;

pub use boards::random_board;
pub use simulated::Simulated;
