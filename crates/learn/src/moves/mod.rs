//! Learns `legal_move/3` from legal moves alone.
//!
//! A set of clauses costs its own length, plus `log2(n)` for each move seen where the clauses
//! allowed `n`. So rules that allow too much are dear, though no illegal move is ever shown.

mod language;
mod options;
mod search;

use kibitz_rules::Position;
use kibitz_rules::form::{Clause, Rules};

use self::language::Action;
use self::options::Options;
use crate::examples::Examples;
use crate::{Bits, Error};

/// More clauses than this would be a table of cases, not a rule.
pub(crate) const MAX_CLAUSES: usize = 8;

/// The cheapest clauses, and their cost, for the initial position and the facing of `blank`.
/// They allow no move in any of the `dead_ends`.
pub(crate) fn learn(
    examples: &Examples,
    dead_ends: &[Position],
    blank: &Rules,
) -> Result<(Bits, Vec<Clause>), Error> {
    let actions = Action::all_seen(examples, blank.facing)?;
    let options = Options::of(examples, dead_ends, &actions, blank)?;
    let candidates = search::candidates(&actions, &options);
    let (bits, mut chosen) =
        search::cheapest_cover(&candidates, &options).ok_or(Error::TooManyKindsOfMove)?;
    chosen.sort_by_key(|candidate| (candidate.action, &candidate.conditions));
    Ok((bits, chosen.iter().map(|c| actions[c.action].clause(&c.conditions)).collect()))
}
