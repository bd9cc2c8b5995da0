//! Games against itself, and what they say each position was worth.

use kibitz_board::{Game, Outcome, Player};
use kibitz_play::{Budget, PLY_LIMIT, random_move};
use kibitz_rules::{Evaluator, Packed};
use rand::Rng;

use super::weights::Sample;
use crate::evaluation::{logistic, sign};
use crate::profile::Captures;
use crate::{Evaluation, Limits, Score, Searcher};

/// A search of a turn or two needs only a small table.
const TABLE_BITS: u32 = 10;
/// With more moves than this it looks one turn ahead, or one game would outlast the whole practice.
const MOST_MOVES: usize = 250;
/// A game opens with up to so many random moves, and later one in so many is random. Otherwise it would
/// never see what it believes to be bad.
const OPENING: usize = 8;
const WHIM: u32 = 25;
/// TD(λ): how far a position's target leans on what came later, and not on its own search.
const LAMBDA: f32 = 0.85;

/// What a game has shown of one position.
struct Moment {
    /// With its search's result as the target. `None` in the middle of an exchange.
    sample: Option<Sample>,
    value: f32,
    /// Whether the move was not the search's, so that the rest of the game says nothing of this position.
    is_random: bool,
}

/// Plays with a search of `depth`, adds to `samples`, and gives the number of steps.
pub(super) fn play(
    game: &Evaluator,
    evaluation: &Evaluation,
    depth: u32,
    rng: &mut impl Rng,
    samples: &mut Vec<Sample>,
) -> u64 {
    let (mut searcher, mut steps) = (Searcher::with_table(game, TABLE_BITS), 1);
    let (mut state, mut moments, opening) =
        (game.initial(), Vec::new(), rng.random_range(0..=OPENING));
    let sample = |state: &Packed, target| Sample {
        board: game.contents(state).collect(),
        to_move: game.to_move(state),
        mobility: evaluation.features.mobility(game, state),
        target,
    };
    while game.outcome(&state).is_none() && moments.len() < PLY_LIMIT as usize {
        let depth = if depth > 1 && game.count_moves(&state) > MOST_MOVES { 1 } else { depth };
        let limits = Limits { depth, ..Budget::steps(u64::MAX).into() };
        let Some(mut line) =
            searcher.search(evaluation, &state, (limits, 1), rng.random(), &mut |_| ())
        else {
            break;
        };
        let (mover, best) = (game.to_move(&state), line.states.swap_remove(0));
        let value = logistic(
            sign(mover)
                * match line.score {
                    Score::WinIn(_) => f32::INFINITY,
                    Score::LossIn(_) => f32::NEG_INFINITY,
                    Score::LogOdds(log_odds) => log_odds,
                },
        );
        let count = |state| {
            game.cells_of(state, mover.opponent()).iter().map(|word| word.count_ones()).sum::<u32>()
        };
        let is_quiet = evaluation.features.profile.captures == Captures::Unremarkable
            || count(&best) >= count(&state);
        let is_random = moments.len() < opening || rng.random_ratio(1, WHIM);
        moments.push(Moment { sample: is_quiet.then(|| sample(&state, value)), value, is_random });
        state = is_random.then(|| random_move(game, &state, rng)).flatten().unwrap_or(best);
        steps += line.positions;
    }
    let mut later = match game.outcome(&state) {
        Some(Outcome::Win(winner)) => f32::from(winner == Player::X),
        Some(Outcome::Draw) => 0.5,
        None => moments.last().map_or(0.5, |moment| moment.value),
    };
    // Where a game is won by a pattern, the search finds the winning move sooner if that has a weight.
    if evaluation.features.profile.only_places {
        samples.push(sample(&state, later));
    }
    for Moment { sample, value, is_random } in moments.into_iter().rev() {
        later = if is_random { value } else { value + LAMBDA * (later - value) };
        samples.extend(sample.map(|sample| Sample { target: later, ..sample }));
    }
    steps
}
