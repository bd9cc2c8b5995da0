//! Whether the games were played by people, who pass over bad moves and resign.

use rustc_hash::FxHashMap;

use crate::endings::Endings;
use crate::evidence::{Game, States, opening, sound_turns};
use crate::moves::{Options, differing};
use crate::stretch::Stretch;
use crate::tables::{count, has};
use crate::theory::{FIRST_TURNS, Theory};

/// Positions come up again in only the first turns.
const OPENING: usize = 8;
/// Players have favourite openings if those save so many nats a choice, and so many standard deviations
/// more than chance would. The records that were measured save from 0.15 to 0.7.
const FAVOURED: (f64, f64) = (0.1, 4.0);
/// They favour the middle of the board if their moves are so many standard deviations nearer to it than
/// those that were allowed: each on average, and all together.
const CENTRAL: (f64, f64) = (0.3, 8.0);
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

/// On a large board no opening comes up twice. But people still keep to the middle, in a way that the bans
/// of `theory` only approach.
pub(crate) fn favour_the_middle(theory: &Theory) -> bool {
    let Some(mut options) = Options::new(&theory.moves, &theory.setting) else { return false };
    let (games, size) = (opening(&theory.games, FIRST_TURNS), theory.setting.size());
    let (mut states, width) = (States::new(games), options.probe.width());
    let offset = |at: usize, length: usize| (at as f64 - (length - 1) as f64 / 2.0).abs();
    let (rows, columns) = (usize::from(size.rows()), usize::from(size.cols()));
    let remoteness = |cell: usize| offset(cell / columns, rows) + offset(cell % columns, columns);
    let (mut nearer, mut variance, mut turns) = (0.0, 0.0, 0.0);
    for at @ (game, turn) in sound_turns(games) {
        let state = states.at(&mut options.probe, at);
        options.find(state);
        let of_move = |after: &[u64]| {
            let changed = differing(games[game].planes(turn), after, width);
            let cells = (0..size.area()).filter(|&cell| has(&changed, cell));
            cells.map(remoteness).sum::<f64>() / count(&changed).max(1) as f64
        };
        let all = Vec::from_iter(options.moves().map(|ways| of_move(options.after(&ways[0]))));
        if all.len() > 1 && !options.leading_to(games[game].planes(turn + 1)).is_empty() {
            let mean = all.iter().sum::<f64>() / all.len() as f64;
            nearer += mean - of_move(games[game].planes(turn + 1));
            variance += all.iter().map(|own| (own - mean).powi(2)).sum::<f64>() / all.len() as f64;
            turns += 1.0;
        }
    }
    nearer > CENTRAL.0 * (variance * turns).sqrt() && nearer > CENTRAL.1 * variance.sqrt()
}

/// The games that seem to have ended by resignation, on time or by agreement.
pub(crate) fn resigned(
    games: &[Game],
    endings: &Endings,
    mut is_stuck: impl FnMut(&Game) -> bool,
) -> Vec<usize> {
    let mut finished = Vec::from_iter((0..games.len()).filter(|&at| games[at].outcome.is_some()));
    let all = finished.len() as f64;
    let least = WELL_SHOWN.1.max((WELL_SHOWN.0 * all) as usize);
    let shown = || endings.ended.iter().filter(|ended| ended.len() >= least);
    finished.retain(|game| !shown().any(|ended| ended.contains(game)) && !is_stuck(&games[*game]));
    let is_many = finished.len() as f64 > RESIGNED * all && finished.len() >= 2 * WELL_SHOWN.1;
    if is_many { finished } else { Vec::new() }
}
