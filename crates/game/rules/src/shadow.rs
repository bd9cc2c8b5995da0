//! Finds the endings that can never decide a game.

use kibitz_board::Player;

use crate::Rules;
use crate::graph::NONE;
use crate::lower::{Lowered, Lowerer};
use crate::machine::with_deep_stack;

/// The most nodes that are looked at to prove that one ending implies another.
const EFFORT: u32 = 5000;

/// The index among `rules.rules` of each ending that would change the outcome if it came first, but
/// holds only when an earlier one does.
pub fn shadowed_rules(rules: &Rules) -> Vec<usize> {
    with_deep_stack(|| shadowed(rules)).unwrap_or_default()
}

fn shadowed(rules: &Rules) -> Lowered<Vec<usize>> {
    let mut lowerer = Lowerer::new(rules)?;
    let (mut overruled, mut decisive) = (Vec::new(), Vec::new());
    for (side, can_move) in Player::BOTH.into_iter().flat_map(|side| [(side, false), (side, true)])
    {
        let endings = lowerer.endings(side, can_move)?;
        for ending in endings.iter().filter(|ending| ending.fact != NONE) {
            let mut earlier = endings.iter().take_while(|other| other.rule < ending.rule);
            match earlier
                .find(|other| lowerer.graph.proves_subset(ending.fact, other.fact, &mut { EFFORT }))
            {
                Some(first) if first.outcome != ending.outcome => overruled.push(ending.rule),
                Some(_) => {}
                None => decisive.push(ending.rule),
            }
        }
    }
    Ok((0..rules.rules.len())
        .filter(|rule| overruled.contains(rule) && !decisive.contains(rule))
        .collect())
}
