//! From the solutions of clauses to terms of the rule language.

mod actions;
mod atom;
pub(super) mod bodies;
mod conditions;
pub(super) mod endings;
pub(super) mod merge;
pub(super) mod moves;
mod simplify;
pub(super) mod terms;

use kibitz_board::Size;

use super::helper::Helpers;

/// What a clause is translated with.
#[derive(Clone, Copy)]
pub(super) struct Scope<'s, 'a> {
    pub size: Size,
    pub helpers: &'s Helpers<'a>,
    /// 0 for a rule. A helper's is above that of any which it calls, and keeps their marks apart.
    pub level: usize,
}
