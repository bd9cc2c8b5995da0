//! The nodes, over a router.

mod arm;
mod calibration;
mod drivers;
mod guard;
mod joint_states;
