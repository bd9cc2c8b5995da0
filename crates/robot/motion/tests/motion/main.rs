//! The arm's motions.

mod bulk;
mod kinematics;
mod rearranging;
mod trim;
