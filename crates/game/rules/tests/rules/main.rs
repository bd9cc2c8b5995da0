//! The rule language and its evaluator.

mod limits;
mod meaning;
mod past;
mod shortcuts;
mod support;
mod text;
