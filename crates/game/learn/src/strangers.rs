//! Finds the games in a log that are of another game than the rest.

use kibitz_board::{Game, Position};
use kibitz_rules::BoardGame;

use crate::stretch::Stretch;

/// A start that differs on so many squares is more than a misreading, or one move, away.
const FAR: usize = 3;
/// A game is another if the rules forbid at least so many of its moves, and one in so many.
const FORBIDDEN: (usize, usize) = (2, 3);

/// The numbers of the games that begin far from `initial`, unless they are most of the games.
pub(crate) fn suspects(initial: &Position, stretches: &[Stretch]) -> Vec<usize> {
    let firsts = Vec::from_iter(
        stretches.iter().filter(|stretch| !stretch.begins_late && stretch.record.boards.len() > 1),
    );
    let is_far =
        |first: &&&Stretch| first.record.boards[0].differences(&initial.board).len() >= FAR;
    let far = Vec::from_iter(firsts.iter().filter(is_far).map(|first| first.game));
    if 2 * far.len() <= firsts.len() { far } else { Vec::new() }
}

/// Whether the game with this `number` is plainly not played by `rules`.
pub(crate) fn is_other_game(rules: &BoardGame, stretches: &[Stretch], number: usize) -> bool {
    let (mut moves, mut forbidden) = (0, 0);
    for Stretch { record, .. } in stretches.iter().filter(|stretch| stretch.game == number) {
        for (state, next) in record.states(rules).iter().zip(record.boards.iter().skip(1)) {
            let is_legal = rules.outcome(state).is_none() && rules.moves(state).contains(next);
            moves += 1;
            forbidden += usize::from(!is_legal);
        }
    }
    forbidden >= FORBIDDEN.0 && forbidden * FORBIDDEN.1 >= moves
}
