//! Fits rules to games in one setting, going back and forth between rules and misreadings.

use std::time::Instant;

use kibitz_board::{Game, Outcome, Position};

use crate::Bits;
use crate::endings::language::Features;
use crate::endings::{self, Labels, WRONG_LABEL};
use crate::moves::{self, Example};
use crate::restore::{MISREADING, Restored, SENSELESS, restore};
use crate::setting::Setting;
use crate::stretch::Stretch;
use crate::theory::Theory;

/// The price of an unexplained move, round by round. At first only well-shown rules pay, and they
/// mend most misreadings. At last one sound example is enough.
const CAUTIOUS: [Bits; 2] = [5.0, 12.0];
const SOUND: Bits = 40.0;
/// In a long log that last price rises by this much a turn, so that a few sound examples make a
/// move legal however seldom it is chosen.
const SOUND_PER_TURN: Bits = 0.125;
/// The highest price of a turn beside a mended board, and of one beside a senseless turn.
const MENDED: Bits = 20.0;
const SUSPECT: Bits = 2.0;
/// Players are not random, so a move that they pass over counts for less than chance would make
/// it; and for much less when they could win instead.
const CHOICE_WEIGHT: f64 = 0.6;
const WINNING_WEIGHT: f64 = 0.15;

pub(crate) struct Fit<'a> {
    pub bits: Bits,
    move_bits: Bits,
    pub theory: Theory<'a>,
    pub games: Vec<Restored>,
    pub examples: Vec<Example>,
    pub labels: Labels,
}

pub(crate) struct Task<'a> {
    pub setting: &'a Setting<'a>,
    pub initial: Position,
    pub games: &'a [Stretch],
    pub deadline: Option<Instant>,
    /// The cost of the best fit in another setting. Once the moves alone cost more, the search ends.
    pub to_beat: Bits,
}

impl<'a> Task<'a> {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn fit(&self) -> Fit<'a> {
        let first = self.fit_with(&[]);
        // A game may have ended for want of a move where the shortest rules of movement allow
        // one. Then the moves are learned again, with that position as one that has none.
        let ends = first
            .games
            .iter()
            .zip(self.games)
            .filter_map(|(restored, game)| Some((&restored.lasts, game.record.outcome?)));
        let puzzles = ends.filter(|(lasts, outcome)| {
            lasts.iter().all(|last| first.theory.outcome(last) != Some(*outcome))
        });
        let dead_ends =
            Vec::from_iter(puzzles.filter_map(|(lasts, _)| Some((*lasts.first()?, WRONG_LABEL))));
        if dead_ends.is_empty() || self.is_late() || first.move_bits >= self.to_beat {
            return first;
        }
        std::cmp::min_by(first, self.fit_with(&dead_ends), |a, b| a.bits.total_cmp(&b.bits))
    }

    fn fit_with(&self, dead_ends: &[(Position, Bits)]) -> Fit<'a> {
        let mut theory = Theory {
            setting: self.setting,
            initial: self.initial,
            moves: Vec::new(),
            pass: None,
            endings: Vec::new(),
        };
        let seen = Vec::from_iter(
            self.games.iter().map(|game| Restored::of(&theory, game.record.positions().collect())),
        );
        let (mut games, mut examples, mut move_bits) = (seen.clone(), Vec::new(), 0.0);
        let sound = SOUND.max(
            SOUND_PER_TURN * seen.iter().map(|game| game.changes.len()).sum::<usize>() as Bits,
        );
        for price in [CAUTIOUS[0], CAUTIOUS[1], sound, sound] {
            examples = self.examples(&games, &seen, price);
            (move_bits, theory) = moves::learn(self.setting, self.initial, &examples, dead_ends);
            if move_bits >= self.to_beat {
                return Fit {
                    bits: move_bits,
                    move_bits,
                    theory,
                    games,
                    examples,
                    labels: Labels::default(),
                };
            }
            let earlier = std::mem::replace(&mut games, self.restore_all(&theory, &seen));
            let is_settled = || {
                games == earlier
                    && examples
                        .iter()
                        .all(|e| e.price <= SUSPECT || theory.allows(&e.position, e.change))
            };
            if self.is_late() || is_settled() {
                break;
            }
        }

        let labels = self.labels(&theory, &games);
        let (ending_bits, endings) = endings::learn(self.setting, &labels);
        let mended = games
            .iter()
            .zip(&seen)
            .flat_map(|(a, b)| a.positions.iter().zip(&b.positions))
            .filter(|(a, b)| a != b);
        let senseless =
            games.iter().flat_map(|game| &game.changes).filter(|change| change.is_none());
        let noise_bits =
            MISREADING * mended.count() as Bits + SENSELESS * senseless.count() as Bits;
        Fit {
            bits: move_bits + ending_bits + noise_bits,
            move_bits,
            theory: Theory { endings, ..theory },
            games,
            examples,
            labels,
        }
    }

    /// Rules that explain under half of the turns cannot say which boards are wrong.
    fn restore_all(&self, theory: &Theory, seen: &[Restored]) -> Vec<Restored> {
        let legal = Vec::from_iter(seen.iter().map(|game| game.legal(theory)));
        let turns = legal.iter().flatten();
        if 2 * turns.clone().filter(|&&is_legal| is_legal).count() < turns.count() {
            return seen.to_vec();
        }
        self.games
            .iter()
            .zip(seen)
            .zip(&legal)
            .map(|((game, seen), legal)| restore(theory, game, seen, legal))
            .collect()
    }

    fn examples(&self, games: &[Restored], seen: &[Restored], price: Bits) -> Vec<Example> {
        let mut examples = Vec::new();
        for ((game, seen), watched) in games.iter().zip(seen).zip(self.games) {
            for (turn, change) in game.changes.iter().enumerate() {
                let Some(change) = *change else { continue };
                let around =
                    &game.changes[turn.saturating_sub(1)..game.changes.len().min(turn + 2)];
                let is_mended = game.positions[turn..turn + 2] != seen.positions[turn..turn + 2];
                let most = if around.contains(&None) {
                    SUSPECT
                } else if is_mended {
                    MENDED
                } else {
                    price
                };
                let position = game.positions[turn];
                let wins = turn + 1 == game.changes.len()
                    && watched.record.outcome == Some(Outcome::Win(position.to_move));
                let weight = if wins { WINNING_WEIGHT } else { CHOICE_WEIGHT };
                examples.push(Example { position, change, price: price.min(most), weight });
            }
        }
        examples
    }

    fn labels(&self, theory: &Theory, games: &[Restored]) -> Labels {
        let mut labels = Labels::default();
        for (game, watched) in games.iter().zip(self.games) {
            let legal = game.legal(theory);
            // A board beside an unexplained turn may be wrong.
            for turn in
                (0..legal.len()).filter(|&turn| legal[turn] && legal[turn.saturating_sub(1)])
            {
                *labels
                    .ongoing
                    .entry(Features::of(self.setting, &game.positions[turn]))
                    .or_default() += 1;
            }
            let lasts = || game.lasts.iter().map(|last| theory.features(last)).collect();
            labels.ends.extend(watched.record.outcome.map(|outcome| (lasts(), outcome)));
        }
        labels
    }
}
