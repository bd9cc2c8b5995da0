//! A game between the two searches, to find which suits the rules.

use kibitz_board::{Game, Outcome, Player};
use kibitz_play::{Budget, random_move};
use kibitz_rules::Evaluator;
use rand::Rng;

use crate::LONGEST;
use crate::mcts::mcts;
use crate::thinker::in_positions;
use crate::{Evaluation, Searcher};

const TABLE_BITS: u32 = 16;
/// So many random moves make each game another.
const OPENING: usize = 2;

/// 1 if alpha-beta wins as `side`, -1 if tree search does, and else 0, as when `whole` runs out.
pub(super) fn play(
    game: &Evaluator,
    evaluation: &Evaluation,
    side: Player,
    [each_move, whole]: [Budget; 2],
    rng: &mut impl Rng,
) -> (i32, u64) {
    let (mut searcher, mut state) = (Searcher::with_table(game, TABLE_BITS), game.initial());
    let (meter, mut steps) = (whole.start(), 0_u64);
    for turn in 0..LONGEST {
        match game.outcome(&state) {
            Some(Outcome::Win(winner)) => return (if winner == side { 1 } else { -1 }, steps),
            None if !meter.left().time.is_zero() => {}
            _ => break,
        }
        let mut positions = in_positions(each_move).steps;
        let next = if turn < OPENING {
            random_move(game, &state, rng)
        } else if game.to_move(&state) == side {
            let limits = (in_positions(each_move).into(), 1);
            let line = searcher.search(evaluation, &state, limits, rng.random(), &mut |_| ());
            // The first depth is searched whole, whatever the budget.
            positions = positions.max(line.as_ref().map_or(0, |line| line.positions));
            line.and_then(|line| line.states.into_iter().next())
        } else {
            mcts(game, &state, game.nexts(&state), (each_move, 1), rng)
        };
        let Some(next) = next else { break };
        (state, steps) = (next, steps.saturating_add(positions));
    }
    (0, steps)
}
