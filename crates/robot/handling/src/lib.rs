//! What takes both eye and hand: moving pieces, recovering from mishaps, and calibrating.
//!
//! It works through [`Body`] and [`Rig`], which the nodes give it over the bus. `kibitz_testbed` gives
//! both with no bus.
//!
//! ```
//! use kibitz_handling::{Counts, Mover};
//! use kibitz_motion::{Arm, Grasper};
//! use kibitz_sim::World;
//! use kibitz_table::Table;
//! use kibitz_testbed::Simulated;
//!
//! let table = Table::built_in("so101").unwrap();
//! let grasper = Grasper::new(Arm::new(&table)?, &table)?;
//! let mut robot = Simulated::new(World::new(table.clone(), Default::default(), 1)?, table.clone());
//! let (mut mover, target) = (Mover::new(&table, &grasper), "x../.o./...".parse()?);
//! futures::executor::block_on(mover.lay_out(&mut robot, &target, &mut Counts::default()))?;
//! assert_eq!(robot.world.board(), target);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod calibrate;
mod handling;

pub use body::{Body, Chore, Feeling, Joints, Rig};
pub use calibrate::{Refusal, calibrate};
pub use handling::{Counts, Mover, check_reach};
