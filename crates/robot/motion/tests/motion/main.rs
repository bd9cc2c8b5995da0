//! The arm's motions.

mod kinematics;
mod rearranging;
