//! Learning, checking and playing by formulas.

mod files;
mod games;
mod learning;
