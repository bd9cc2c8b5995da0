//! Whether the games were played by people, who pass over bad moves and resign.

use rustc_hash::FxHashMap;

use crate::endings::Endings;
use crate::evidence::Game;
use crate::stretch::Stretch;

/// Positions come up again in only the first turns.
const OPENING: usize = 8;
/// Players have favourite openings if those save so many nats a choice, and so many standard deviations
/// more than chance would. The records that were measured save from 0.15 to 0.7.
const FAVOURED: (f64, f64) = (0.1, 4.0);
/// An ending that fewer than this share of people's games have, or so few, may only fit by chance.
const WELL_SHOWN: (f64, usize) = (0.05, 4);
/// Games were resigned if over this share of them have no ending that is well shown.
const RESIGNED: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Players {
    /// They choose more or less at random.
    Random,
    People,
}

impl Players {
    /// The log may say so. Otherwise it shows in their openings.
    pub fn of(stretches: &[Stretch]) -> Self {
        let stated = stretches.iter().filter(|own| own.by_people).count();
        match 2 * stated > stretches.len() || have_favourites(stretches) {
            true => Self::People,
            false => Self::Random,
        }
    }
}

/// A G-test of whether, in each position, the moves that were played at all were played equally often.
fn have_favourites(stretches: &[Stretch]) -> bool {
    let mut counts = FxHashMap::<_, FxHashMap<_, f64>>::default();
    for Stretch { record, .. } in stretches {
        for (turn, [before, after]) in record.boards.array_windows().take(OPENING).enumerate() {
            *counts.entry((turn, before)).or_default().entry(after).or_default() += 1.0;
        }
    }
    let (mut nats, mut freedom, mut choices) = (0.0, 0.0, 0.0);
    for moves in counts.values() {
        let (all, distinct) = (moves.values().sum::<f64>(), moves.len() as f64);
        if 1.0 < distinct && distinct < all {
            nats += moves.values().map(|own| own * (own * distinct / all).ln()).sum::<f64>();
            (freedom, choices) = (freedom + distinct - 1.0, choices + all);
        }
    }
    let excess = nats - freedom / 2.0;
    excess > FAVOURED.0 * choices && excess > FAVOURED.1 * (freedom / 2.0 + 0.25).sqrt()
}

/// The games that seem to have ended by resignation, on time or by agreement.
pub(crate) fn resigned(
    games: &[Game],
    endings: &Endings,
    mut is_stuck: impl FnMut(&Game) -> bool,
) -> Vec<usize> {
    let mut finished = Vec::from_iter((0..games.len()).filter(|&at| games[at].outcome.is_some()));
    let count = finished.len() as f64;
    let least = WELL_SHOWN.1.max((WELL_SHOWN.0 * count) as usize);
    let shown = || endings.ended.iter().filter(|ended| ended.len() >= least);
    finished.retain(|game| !shown().any(|ended| ended.contains(game)) && !is_stuck(&games[*game]));
    let is_many = finished.len() as f64 > RESIGNED * count && finished.len() >= 2 * WELL_SHOWN.1;
    if is_many { finished } else { Vec::new() }
}
