//! The rule language and its evaluator.

mod support;
mod text;
