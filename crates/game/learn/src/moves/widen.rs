//! Keeps a rare move from being narrowed to the few situations in which it happened to be seen.
//!
//! If players seldom choose a kind of move, its absence anywhere says little. So a condition on a
//! place, a count or a reach stays only if the moves that *were* chosen fall on its side more than
//! chance would have it, however few they are.

use super::condition::{Condition, MoveRule};
use super::options::{Kind, Options};
use crate::Bits;

/// Takes the unfounded conditions out of `rules`. `chances` says how often a kind would have been
/// chosen by a player with no taste.
pub(super) fn widen(rules: &mut [MoveRule], options: &Options, chances: impl Fn(&Kind) -> f64) {
    let allows = |conditions: &[Condition], kind: &Kind| {
        let mut bits =
            options.conditions.iter().enumerate().filter(|(_, c)| conditions.contains(c));
        bits.all(|(bit, _)| kind.signature >> bit & 1 == 1)
    };
    for rule in rules.iter_mut().filter(|rule| rule.verb == options.verb) {
        for condition in rule.conditions.clone() {
            use Condition::{AtLeast, AtMost, Row, Within};
            let wider =
                Vec::from_iter(rule.conditions.iter().copied().filter(|&other| other != condition));
            let kinds =
                |conditions| options.kinds.iter().filter(move |kind| allows(conditions, kind));
            let [narrow, wide]: [f64; 2] =
                [&rule.conditions[..], &wider].map(|c| kinds(c).map(&chances).sum());
            let seen: usize = kinds(&rule.conditions).map(|kind| kind.seen).sum();
            let evidence: Bits = seen as f64 * (wide / narrow).log2();
            let opens_dead_end = kinds(&wider).any(|kind| kind.worth < 0.0);
            if matches!(condition, Row(..) | AtLeast(_) | AtMost(_) | Within(_))
                && evidence < condition.cost()
                && !opens_dead_end
            {
                rule.conditions = wider;
            }
        }
    }
}
