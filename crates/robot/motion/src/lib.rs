//! Kinematics from a URDF, and plans to pick pieces up and put them down.
//!
//! A *state* is a position for each of [`Arm::joints`], in radians or metres. Poses are in the
//! table's frame, which is that of the URDF's root link unless the arm is calibrated.
//!
//! ```
//! use kibitz_motion::Arm;
//! use kibitz_table::Table;
//!
//! let arm = Arm::new(&Table::built_in("so101").unwrap())?;
//! let plan = arm.plan(arm.park(), &[0.0; 6])?;
//! assert!(arm.tool_pose(plan.end()).translation.x > 0.39);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arm;
mod body;
mod bulk;
mod error;
mod grasp;
mod ik;
mod path;
mod rearrange;
mod scene;
mod stop;
mod switch;
mod trajectory;
mod tree;
mod trim;

pub use arm::{Arm, Sensor};
pub use error::{Error, ModelError};
pub use grasp::{Grasper, Stage, Step, Visit};
pub use ik::{Goal, Roll};
pub use rearrange::{Transfer, check_fit, next_transfer};
pub use scene::Scene;
pub use stop::StopFilter;
pub use switch::Switch;
pub use trajectory::{Trajectory, Waypoint};
pub use tree::{Frame, Joint, Shape, Visual};
pub use trim::Trim;
