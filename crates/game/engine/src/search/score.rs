//! Scores, for the side to move.

/// The score of log-odds of 1.
pub(crate) const UNIT: i32 = 256;
/// The score of a win at the root. It is one less for each turn that the win takes.
pub(crate) const WIN: i32 = 30_000;
/// No line is longer, so that the search's recursion fits any thread's stack.
pub(crate) const MAX_PLY: usize = 120;
/// Every evaluation is nearer to nothing than this, and every win or loss further.
pub(crate) const DECIDED: i32 = WIN - 2 * MAX_PLY as i32;

/// How a search rates a position, for the side to move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Score {
    /// It wins within so many turns, of both sides together.
    WinIn(u32),
    /// It loses within so many.
    LossIn(u32),
    /// The log-odds that it wins, where a draw counts as half.
    LogOdds(f32),
}

impl Score {
    pub(crate) fn of(score: i32) -> Self {
        match score {
            DECIDED.. => Self::WinIn((WIN - score) as u32),
            _ if score <= -DECIDED => Self::LossIn((WIN + score) as u32),
            _ => Self::LogOdds(score as f32 / UNIT as f32),
        }
    }
}

#[inline]
pub(crate) fn of_log_odds(log_odds: f32) -> i32 {
    ((UNIT as f32 * log_odds) as i32).clamp(-DECIDED / 2, DECIDED / 2)
}

/// `score`, if a win or a loss in it comes so many turns later.
#[inline]
pub(crate) fn delayed(score: i32, turns: i32) -> i32 {
    if score.abs() >= DECIDED { score - score.signum() * turns } else { score }
}
