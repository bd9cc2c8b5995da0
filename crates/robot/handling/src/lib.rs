//! What takes both eye and hand: moving pieces, recovering from mishaps, and calibrating.
//!
//! It works through [`Body`] and [`Rig`], which the nodes give it over the bus. [`Simulated`] is
//! both without a bus.

mod body;
mod calibrate;
mod handling;
mod simulated;

pub use body::{Body, Chore, Feeling, Joints, Rig};
pub use calibrate::{Refusal, calibrate};
pub use handling::{Counts, Mover, check_reach};
pub use simulated::Simulated;
