//! What takes both eye and hand: moving pieces, recovering from mishaps, and calibrating.
//!
//! It works through [`Body`] and [`Rig`], which the nodes give it over the bus. `kibitz_testbed` gives
//! both with no bus.

mod body;
mod calibrate;
mod handling;

pub use body::{Body, Chore, Feeling, Joints, Rig};
pub use calibrate::{Refusal, calibrate};
pub use handling::{Counts, Mover, check_reach};
