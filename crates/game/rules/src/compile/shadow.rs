//! Finds the endings that can never decide a game.

use kibitz_files::Fault;

use super::ground::Grounder;
use super::instance::{Instance, Test};
use super::instances;
use crate::form::{Predicate, Rules};

/// The index of each ending that would change the outcome if it came first, but holds only when an
/// earlier one does.
pub fn shadowed_endings(rules: &Rules) -> Result<Vec<usize>, Fault> {
    if rules.endings.len() < 2 {
        return Ok(Vec::new());
    }
    let mut grounder = Grounder::new(rules.initial.board.size(), rules.facing);
    let sides = instances(&rules.endings, &Predicate::Outcome, &mut grounder)?;
    let is_shadowed = |&index: &usize| {
        let mut is_overruled = false;
        for clauses in &sides {
            for (outcome, instance) in &clauses[index] {
                let mut earlier = clauses[..index].iter().flatten();
                match earlier.find(|(_, earlier)| implies(instance, earlier)) {
                    Some((first, _)) => is_overruled |= first != outcome,
                    None => return false,
                }
            }
        }
        is_overruled
    };
    Ok((1..rules.endings.len()).filter(is_shadowed).collect())
}

fn implies(narrow: &Instance, wide: &Instance) -> bool {
    let is_implied = |wide: &Test| {
        narrow.tests.iter().any(|narrow| match (narrow, wide) {
            (Test::Count(own, from, to), Test::Count(side, least, most)) => {
                own == side && least <= from && to <= most
            }
            _ => narrow == wide,
        })
    };
    wide.holds.iter().all(|held| narrow.holds.contains(held))
        && wide.mobility.iter().all(|mobility| narrow.mobility.contains(mobility))
        && wide.tests.iter().all(is_implied)
}
