//! Learns the rules of movement from legal turns alone.
//!
//! The search goes back and forth. It grows the hypothesis until that explains every turn, and then
//! narrows it to what was played. Each step is only a proposal: the evaluator plays the games by the
//! changed rules, and the change stays if it shortens their description.

mod bans;
mod cover;
mod effects;
mod grow;
mod hypothesis;
mod leftovers;
mod merge;
mod motions;
mod narrow;
mod options;
mod score;
mod ways;

use rustc_hash::FxHashSet;

pub(crate) use self::bans::{Choices, Suspicion, features, replaced, with_ban};
pub(crate) use self::grow::{PROPOSERS, resorts, with_another_kind};
pub(crate) use self::hypothesis::{Ban, Clause, Hypothesis, Part, Patch, forbidden, sequence};
pub(crate) use self::leftovers::differing;
pub(crate) use self::merge::{Directions, merged};
pub(crate) use self::narrow::{priorities, removals};
pub(crate) use self::options::{Options, Way};
use self::score::MISS;
pub(crate) use self::score::{Aim, CHOICE, Score};
pub(crate) use self::ways::Compass;
use crate::evidence::{At, States, spread};
use crate::grammar::{Rewrites, name_of};
use crate::players::Players;
use crate::task::{Progress, Task};
use crate::{Bits, parallel};

/// The most changes that one search makes.
const MOST_STEPS: usize = 60;
/// Bans that are still being found after so many rounds only approach one that the grammar lacks.
const MOST_BAN_ROUNDS: usize = 4;
/// A proposal is first tried on so many of the missed turns, and only the best few on all the games.
const MISSES_TRIED: usize = 300;
const FINALISTS: usize = 3;
/// Misread boards mimic effects, so among them an effect needs this many times the examples that a clause does.
const EFFECT_AMONG_NOISE: usize = 4;
/// A clause is played as usual if random players would not have played it more than this many times as often.
const USUAL: f64 = 3.0;
/// Effects that take more steps than this to find, or more bits to state than this and one for each turn
/// that they explain, only approach one that the grammar lacks.
const MOST_EFFECTS: usize = 5;
const MOST_FOR_EFFECTS: Bits = 45.0;
/// A change must save more than rounding does.
const LEAST_GAIN: Bits = 0.01;

/// A hypothesis that is being fitted to a task's games.
pub(crate) struct Fitting<'a> {
    task: Task<'a>,
    pub hypothesis: Hypothesis,
    pub score: Score,
    /// The narrowing patches that did not pay, and whether the hypothesis has changed since the first.
    rejected: FxHashSet<Patch>,
    has_changed: bool,
    /// The last table in which bans were looked for, if the hypothesis is still the same.
    choices: Option<Choices>,
    ban_rounds: usize,
    effects_added: usize,
    /// The hypotheses that it has had. Narrowing never goes back to one, or it and growing could undo each
    /// other for ever.
    earlier: Vec<Hypothesis>,
    /// The misses for which nothing could be proposed.
    hopeless: Vec<At>,
}

impl<'a> Fitting<'a> {
    /// `None` if the hypothesis is past the evaluator's limits.
    pub fn new(task: Task<'a>, hypothesis: Hypothesis) -> Option<Self> {
        let score = Score::of(&hypothesis, &task, None)?;
        let (rejected, hopeless) = (FxHashSet::default(), Vec::new());
        Some(Self {
            task,
            hypothesis,
            score,
            rejected,
            has_changed: false,
            choices: None,
            ban_rounds: 0,
            effects_added: 0,
            earlier: Vec::new(),
            hopeless,
        })
    }

    /// Changes the hypothesis for as long as that pays. Even when it is late, it gets its first clauses.
    pub fn improve(&mut self) {
        for step in 0..MOST_STEPS {
            let turns = self.task.turns();
            (self.task.tell)(Progress::Moves(turns - self.score.misses.len(), turns));
            if step > 0 && self.task.is_late() || !(self.grow() || self.narrow()) {
                return;
            }
        }
    }

    /// Takes away each ban and priority that forbids a turn, since it was learned from fewer games.
    pub fn loosen(&mut self) {
        for _ in 0..2 {
            let appetite = self.score.appetite(self.task.appetite);
            if appetite != self.task.appetite {
                self.task.appetite = appetite;
                self.score =
                    Score::of(&self.hypothesis, &self.task, None).unwrap_or(self.score.clone());
            }
        }
        for patch in removals(&self.hypothesis) {
            if !self.score.misses.is_empty()
                && !patch.remove.iter().any(|part| matches!(part, Part::Afterwards(_)))
                && let Some(looser) = self.hypothesis.patched(&patch)
                && self.on_misses(&looser).is_some_and(|(explained, _)| explained > 0)
                && let Some(score) = Score::of(&looser, &self.task, None)
            {
                self.adopt(looser, score);
            }
        }
        self.earlier.clear();
    }

    /// Takes away the clauses that others make needless, and those that allow far more than the few
    /// turns that they explain. A plain step stays, however seldom players choose it.
    pub fn finish(&mut self) {
        for clause in Vec::from_iter(self.hypothesis.clauses().cloned()).into_iter().rev() {
            let is_step = name_of(&clause.action) == "go_on"
                && name_of(&clause.action.args()[0]) == "go"
                && !motions::is_far(&clause.action)
                && clause.sequel.is_empty();
            let aim = if is_step { Aim::Explain } else { Aim::Narrow };
            if self.hypothesis.clauses().count() > 1 && !self.task.is_late() {
                self.try_each(vec![Patch::replacing(&Part::May(clause), [])], aim);
            }
        }
    }

    /// The moves that the hypothesis allows, and that were hardly played.
    pub fn suspicions(&mut self) -> Vec<Suspicion> {
        let fresh = || {
            if self.task.is_late() {
                None
            } else {
                Choices::new(&self.task, &self.hypothesis, &self.score)
            }
        };
        self.choices.take().or_else(fresh).map_or(Vec::new(), |own| own.suspicions(&self.task))
    }

    fn grow(&mut self) -> bool {
        if self.score.misses.len() < self.task.least_support || self.score.misses == self.hopeless {
            return false;
        }
        for propose in grow::PROPOSERS {
            let patches = propose(&self.task, &self.hypothesis, &self.score.misses);
            let mut ranked = parallel::map(&patches, self.task.turns(), |patch| {
                let grown = self.hypothesis.patched(patch)?;
                let (explained, choices) = self.on_misses(&grown)?;
                let share = (self.score.misses.len() as Bits / MISSES_TRIED as Bits).max(1.0);
                let more_bits = grown.bits() - self.hypothesis.bits();
                let is_slight = 5 * explained < self.score.misses.len().min(MISSES_TRIED)
                    || more_bits > MOST_FOR_EFFECTS + share * explained as Bits
                    || self.effects_added >= MOST_EFFECTS
                    || self.task.is_noisy
                        && explained < self.task.least_support * EFFECT_AMONG_NOISE;
                if is_slight && patch.add.iter().any(Part::has_effect) {
                    return None;
                }
                let gain = share * MISS * explained as Bits - more_bits;
                let is_shown = share * explained as Bits >= self.task.least_support as Bits;
                (gain > 0.0 && is_shown).then_some((gain - share * choices, patch.clone()))
            });
            ranked.sort_by(|one, other| {
                let gain =
                    |own: &Option<(Bits, Patch)>| own.as_ref().map_or(Bits::MIN, |own| own.0);
                gain(other).total_cmp(&gain(one))
            });
            let finalists = ranked.into_iter().flatten().take(FINALISTS).map(|(_, patch)| patch);
            let finalists = Vec::from_iter(finalists);
            if self.try_best(&finalists, Aim::Explain) {
                self.effects_added +=
                    usize::from(finalists.iter().flat_map(|own| &own.add).any(Part::has_effect));
                return true;
            }
        }
        self.hopeless = self.score.misses.clone();
        false
    }

    /// How many of some missed turns `other` explains, and the bits of the choice in those.
    fn on_misses(&self, other: &Hypothesis) -> Option<(usize, Bits)> {
        let mut options = Options::new(other, self.task.setting)?;
        let (mut states, mut found) = (States::new(self.task.games), (0, 0.0));
        for (game, turn) in spread(&self.score.misses, MISSES_TRIED) {
            let state = states.at(&mut options.probe, (game, turn));
            options.find(state);
            if !options.leading_to(self.task.games[game].planes(turn + 1)).is_empty() {
                found = (found.0 + 1, found.1 + (options.moves().count() as Bits).log2());
            }
        }
        Some(found)
    }

    /// The kinds of change are tried in turn, the cheapest and surest first.
    fn narrow(&mut self) -> bool {
        let is_usual = |(&played, expected): (&usize, &f64)| USUAL * played as f64 >= *expected;
        let has_narrowed = self.score.played.iter().zip(&self.score.expected).all(is_usual)
            && self.unite()
            || self.try_untried(self.resorts())
            || self.try_untried(priorities(&self.task, &self.hypothesis))
            || self.try_untried(grow::rewrites(&self.task, &self.hypothesis, Rewrites::Narrower))
            || self.try_untried(self.fewer_ways())
            || self.try_untried(self.analogies())
            || self.ban()
            || self.try_untried(removals(&self.hypothesis));
        // What did not pay before may pay beside the rules that came after it.
        let is_stale = !has_narrowed && std::mem::take(&mut self.has_changed);
        if is_stale {
            self.rejected.clear();
        }
        has_narrowed || is_stale
    }

    /// Makes one clause of those that differ only in their directions.
    pub fn unite(&mut self) -> bool {
        let united = merged(&self.hypothesis, self.task.setting, Directions::Together);
        let score =
            (united != self.hypothesis).then(|| Score::of(&united, &self.task, None)).flatten();
        score.map(|score| self.adopt(united, score)).is_some()
    }

    fn ban(&mut self) -> bool {
        if self.choices.is_some() || self.ban_rounds == MOST_BAN_ROUNDS {
            return false;
        }
        self.ban_rounds += 1;
        let Some(choices) = Choices::new(&self.task, &self.hypothesis, &self.score) else {
            return false;
        };
        let mut patches = choices.patches(&self.task, &self.hypothesis);
        patches.retain(|patch| !self.rejected.contains(patch));
        self.choices = Some(choices);
        self.try_each(patches, Aim::Narrow)
    }

    fn try_untried(&mut self, mut patches: Vec<Patch>) -> bool {
        patches.retain(|patch| !self.rejected.contains(patch));
        self.try_best(&patches, Aim::Narrow)
    }

    /// Makes the patch that saves most, if any saves something.
    fn try_best(&mut self, patches: &[Patch], aim: Aim) -> bool {
        let tried = parallel::map(patches, self.task.turns(), |patch| self.gain(patch, aim));
        let failures = patches.iter().zip(&tried).filter(|(_, result)| result.is_none());
        self.rejected
            .extend(failures.filter(|_| aim == Aim::Narrow).map(|(patch, _)| patch.clone()));
        let best = tried
            .into_iter()
            .flatten()
            .min_by(|one, other| one.1.bits(aim).total_cmp(&other.1.bits(aim)));
        best.map(|(hypothesis, score)| self.adopt(hypothesis, score)).is_some()
    }

    /// Makes each patch in turn that saves something.
    fn try_each(&mut self, patches: Vec<Patch>, aim: Aim) -> bool {
        let mut has_gained = false;
        for patch in patches {
            has_gained |= self.hypothesis.patched(&patch).is_some() && self.try_best(&[patch], aim);
        }
        has_gained
    }

    fn gain(&self, patch: &Patch, aim: Aim) -> Option<(Hypothesis, Score)> {
        let other = merged(&self.hypothesis.patched(patch)?, self.task.setting, Directions::Apart);
        if aim == Aim::Narrow && self.earlier.contains(&other) {
            return None;
        }
        let score = Score::of(&other, &self.task, Some((&self.score, aim)))?;
        // People play many legal moves so seldom that it would pay to forbid them.
        let is_rash = self.task.players == Players::People
            && aim == Aim::Narrow
            && score.misses.len() >= self.score.misses.len() + self.task.least_support;
        (!is_rash && score.bits(aim) < self.score.bits(aim) - LEAST_GAIN).then_some((other, score))
    }

    fn adopt(&mut self, hypothesis: Hypothesis, score: Score) {
        self.earlier.push(std::mem::replace(&mut self.hypothesis, hypothesis));
        self.score = score;
        (self.has_changed, self.choices) = (!self.rejected.is_empty(), None);
        let is_idle =
            |&(part, &played): &(&Part, &usize)| played == 0 && matches!(part, Part::May(_));
        let idle = self.hypothesis.parts.iter().zip(&self.score.played).filter(is_idle);
        let patch = Patch { remove: idle.map(|(part, _)| part.clone()).collect(), add: Vec::new() };
        if !patch.remove.is_empty()
            && let Some(less) = self.hypothesis.patched(&patch)
            && let Some(score) = Score::of(&less, &self.task, None)
        {
            (self.hypothesis, self.score) = (less, score);
        }
        tracing::trace!(
            bits = self.score.bits(Aim::Narrow).round(),
            misses = self.score.misses.len(),
            "{}",
            String::from_iter(
                self.hypothesis.parts.iter().map(|part| format!("\n    {}", part.rule()))
            )
        );
    }
}
