//! Scores, for the side to move.

pub(crate) type Score = i32;

/// A win in so many plies from the root scores this, less the plies.
pub(crate) const WIN: Score = 30_000;
/// Any score beyond this is a forced win.
pub(crate) const PROVEN: Score = WIN - 1_000;
/// The score of odds of e to 1.
const PER_LOGIT: f32 = 200.0;

#[inline]
pub(crate) fn of_log_odds(log_odds: f32) -> Score {
    (log_odds.clamp(-30.0, 30.0) * PER_LOGIT) as Score
}

/// The share of the points that `score` promises.
pub(crate) fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / PER_LOGIT).exp())
}
