//! Simulated people and films, for both tests and benchmarks.
#![expect(missing_docs, reason = "the tests that use them show what they are for")]

pub mod company;
pub mod film;
pub mod reaching;
