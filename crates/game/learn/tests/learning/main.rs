//! The learner, held against the games that its logs came from.

mod answers;
mod classics;
mod games;
mod gaps;
mod noise;
mod notebook;
mod options;
mod questions;
mod support;
mod trials;
