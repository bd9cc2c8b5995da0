//! Every move that some clause could allow in the watched positions, sorted into kinds.
//!
//! Two moves are of one kind when the same conditions hold of them. No clause can tell them
//! apart, so the search needs only to know how many of each kind a position offered.

use std::collections::BTreeMap;

use kibitz_board::Position;
use rustc_hash::FxHashMap;

use super::condition::Condition;
use super::{Example, proposal};
use crate::Bits;
use crate::change::{Change, Play, Verb};
use crate::setting::Setting;

/// About this many options are counted. A longer log is sampled evenly, and scaled up.
const MAX_OPTIONS: usize = 300_000;
/// So many turns, spread over the log, tell how many options a turn has.
const TYPICAL_TURNS: usize = 8;

#[derive(Default)]
pub(super) struct Kind {
    /// A bit for each of its verb's conditions that holds.
    pub signature: u128,
    /// What it costs not to allow it: the prices of the moves seen. Less than nothing if a
    /// position that seems to have no legal move offered it.
    pub worth: Bits,
    /// How many such moves were seen.
    pub seen: usize,
    /// The sampled turns that offered it, and how often.
    pub offered: Vec<(usize, u32)>,
}

/// The options of one verb.
pub(super) struct Options {
    pub verb: Verb,
    pub conditions: Vec<Condition>,
    pub kinds: Vec<Kind>,
    /// For each sampled turn, the kind that was played, if it was of this verb.
    pub played: Vec<Option<usize>>,
    index: FxHashMap<u128, usize>,
    /// Which conditions fit, by player and pair of squares, once that is known.
    fitting: Vec<Option<u128>>,
    /// The conditions that depend on the board.
    by_play: u128,
    by_position: u128,
}

/// The options of every verb that was seen, and the weight of each sampled turn.
pub(super) fn survey(
    setting: &Setting,
    examples: &[Example],
    dead_ends: &[(Position, Bits)],
) -> (Vec<Options>, Vec<f64>) {
    let mut seen = BTreeMap::<Verb, Vec<(&Position, Play)>>::new();
    for Example { position, change, .. } in examples {
        if let Change::Play(play) = *change {
            seen.entry(play.verb).or_default().push((position, play));
        }
    }
    seen.retain(|verb, _| setting.permits(|| verb.names(setting)));
    let typical = examples.iter().step_by(examples.len() / TYPICAL_TURNS + 1);
    let offered =
        typical.map(|e| seen.keys().map(|verb| verb.plays(&e.position).count()).sum::<usize>());
    // An odd stride, so that both players are sampled.
    let stride = (offered.max().unwrap_or(0) * examples.len() / MAX_OPTIONS) | 1;

    let of_verb = |(&verb, seen): (&Verb, &Vec<_>)| {
        let mut options = Options::new(setting, verb, proposal::conditions(setting, verb, seen));
        options.count(setting, examples, stride);
        for (position, price) in dead_ends {
            let mut offered =
                options.kinds_of(setting, position, &Vec::from_iter(verb.plays(position)));
            offered.sort_unstable();
            offered.chunk_by(|a, b| a == b).for_each(|same| options.kinds[same[0]].worth -= price);
        }
        options
    };
    let weights = examples.iter().step_by(stride).map(|example| example.weight * stride as f64);
    (seen.iter().map(of_verb).collect(), weights.collect())
}

impl Options {
    fn new(setting: &Setting, verb: Verb, conditions: Vec<Condition>) -> Self {
        use Condition::{AtLeast, AtMost, Encloses, Helper, Hop, Slide, Supported};
        let mask = |is: fn(&Condition) -> bool| {
            (0..conditions.len()).filter(|&i| is(&conditions[i])).map(|i| 1 << i).sum()
        };
        Self {
            by_play: mask(|c| {
                matches!(c, Slide(_) | Hop(..) | Supported(_) | Encloses(_) | Helper(..))
            }),
            by_position: mask(|c| matches!(c, AtLeast(_) | AtMost(_))),
            fitting: vec![None; 2 * setting.size.area().pow(if verb.travels() { 2 } else { 1 })],
            verb,
            conditions,
            kinds: Vec::new(),
            played: Vec::new(),
            index: FxHashMap::default(),
        }
    }

    fn count(&mut self, setting: &Setting, examples: &[Example], stride: usize) {
        for (i, Example { position, change, price, .. }) in examples.iter().enumerate() {
            let played = match *change {
                Change::Play(play) if play.verb == self.verb => {
                    self.kinds_of(setting, position, &[play]).pop()
                }
                _ => None,
            };
            if let Some(kind) = played.map(|kind| &mut self.kinds[kind]) {
                (kind.worth, kind.seen) = (kind.worth + price, kind.seen + 1);
            }
            if i % stride == 0 {
                self.played.push(played);
                for kind in
                    self.kinds_of(setting, position, &Vec::from_iter(self.verb.plays(position)))
                {
                    match self.kinds[kind].offered.last_mut() {
                        Some((turn, times)) if *turn == i / stride => *times += 1,
                        _ => self.kinds[kind].offered.push((i / stride, 1)),
                    }
                }
            }
        }
    }

    fn kinds_of(&mut self, setting: &Setting, position: &Position, plays: &[Play]) -> Vec<usize> {
        let Self { conditions, kinds, index, fitting, .. } = self;
        let Some(&any) = plays.first() else { return Vec::new() };
        let all = u128::MAX.checked_shr(u128::BITS - conditions.len() as u32).unwrap_or(0);
        let in_phase = !failing(conditions, self.by_position, |c| c.holds(setting, position, any));
        let kind = |&play: &Play| {
            let (size, player) = (setting.size, position.to_move);
            let origin = if play.verb.travels() { size.index(play.from) * size.area() } else { 0 };
            let fits = *fitting[2 * (origin + size.index(play.to)) + player.index()]
                .get_or_insert_with(|| {
                    all & !failing(conditions, all, |c| c.fits(setting, player, play))
                });
            let signature = fits
                & in_phase
                & !failing(conditions, fits & self.by_play, |c| c.holds(setting, position, play));
            *index.entry(signature).or_insert_with(|| {
                kinds.push(Kind { signature, ..Kind::default() });
                kinds.len() - 1
            })
        };
        plays.iter().map(kind).collect()
    }
}

/// The bits of those `conditions` that are `among` the ones asked for, and do not hold.
fn failing(conditions: &[Condition], mut among: u128, holds: impl Fn(Condition) -> bool) -> u128 {
    let mut failing = 0;
    while among != 0 {
        let bit = among.trailing_zeros();
        failing |= u128::from(!holds(conditions[bit as usize])) << bit;
        among &= among - 1;
    }
    failing
}
