//! Which rule stands in the way of a turn that a person has tried.

use kibitz_board::{Board, Game};
use kibitz_languages::english;
use kibitz_play::clicks;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{BoardGame, Rules};

use super::state_after;

/// The English of the rule without which a turn could begin with clicks on `squares`, if there is one.
pub fn find(rules: &Rules, boards: &[Board], squares: &[usize]) -> Option<String> {
    let limits = Vec::from_iter((0..rules.rules.len()).filter(|&at| is_limit(&rules.rules[at])));
    for index in limits {
        let mut without = rules.clone();
        without.rules.remove(index);
        if allows(&without, boards, squares) == Some(true) {
            return english::sentence(&rules.rules[index], &rules.setting).ok();
        }
    }
    None
}

/// Whether `rule` only takes turns away.
fn is_limit(rule: &Term) -> bool {
    let limits = [Operator::Forbid, Operator::Insist, Operator::Maximize];
    rule.expand().is_ok_and(|rule| limits.into_iter().any(|operator| rule.uses(operator)))
}

fn allows(rules: &Rules, boards: &[Board], squares: &[usize]) -> Option<bool> {
    let game = BoardGame::new(rules).ok()?;
    let state = state_after(&game, boards).ok()?;
    let all = clicks(&state, &game.moves(&state));
    Some(all.iter().flatten().any(|series| {
        let clicked = series.iter().map(|click| game.size().index(click.square()));
        clicked.take(squares.len()).eq(squares.iter().copied())
    }))
}
