//! Rules of movement fitted to some games, and the board on which they fit best.

use kibitz_rules::Setting;

use crate::endings::{self, Endings};
use crate::evidence::Game;
use crate::moves::{Aim, Clause, Fitting, Hypothesis, Part, Score, Suspicion};
use crate::task::{Means, Progress, Task};
use crate::theory::{FIRST_TURNS, MOST_TURNS};

/// The rules are fitted to at most so many words of the moves that they allow.
const MOST_WORDS: usize = 8_000_000;
/// The price of a board that is not the likeliest.
pub(crate) const LESS_LIKELY: f64 = 10.0;
/// That of a drawn line. A curve counts as two.
const LINE: f64 = 6.0;

/// Rules of movement, as they fit so many turns.
pub(crate) struct Fit {
    pub moves: Hypothesis,
    pub score: Score,
    pub suspicions: Vec<Suspicion>,
    pub turns: usize,
}

/// The first rules on one board.
pub(crate) struct Trial {
    pub setting: Setting,
    pub fit: Fit,
    pub endings: Endings,
}

impl Fit {
    /// `None` if it is too late to improve on `moves`, or they are past the evaluator's limits.
    pub fn of(task: Task, moves: Hypothesis) -> Option<Self> {
        if task.is_late() && !moves.parts.is_empty() {
            return None;
        }
        let mut fitting = Fitting::new(task, moves)?;
        fitting.loosen();
        fitting.improve();
        fitting.finish();
        let suspicions = fitting.suspicions();
        fitting.unite();
        Some(Self {
            moves: fitting.hypothesis,
            score: fitting.score,
            suspicions,
            turns: task.turns(),
        })
    }

    /// How many turns such rules can be fitted to in some seconds, on a board whose sets have so many words.
    pub fn affordable_turns(&self, width: usize) -> usize {
        let has_effects = self.moves.parts.iter().any(|part| matches!(part, Part::Afterwards(_)));
        let effort = if has_effects || self.moves.clauses().any(Clause::is_chain) { 3 } else { 1 };
        (MOST_WORDS * self.turns / (effort * width * self.score.work).max(1))
            .clamp(FIRST_TURNS, MOST_TURNS)
    }
}

/// Tries the boards in turn, until one explains the games plainly.
pub(crate) fn best_trial(
    means: &Means,
    settings: Vec<Setting>,
    games: &[Game],
    least_support: usize,
) -> Option<Trial> {
    let (mut best, count) = (None::<Trial>, settings.len());
    for (index, setting) in settings.into_iter().enumerate() {
        (means.tell)(Progress::Board(index + 1, count));
        let (grammar, area) = (means.grammar(&setting), setting.size().area());
        let task = Task {
            least_support,
            is_noisy: least_support > 1,
            ..means.task(&setting, &grammar, games)
        };
        let Some(fit) = Fit::of(task, Hypothesis::default()) else { continue };
        let endings = endings::learn(&task, &fit.moves);
        let trial = Trial { setting, fit, endings };
        tracing::debug!(
            bits = trial.bits().round(),
            lattice = trial.setting.lattice.name(),
            "fitted"
        );
        if best.as_ref().is_none_or(|best| trial.bits() < best.bits() - LESS_LIKELY) {
            let is_plain = trial.is_plain(least_support);
            best = Some(trial);
            if is_plain {
                break;
            }
        }
        // Where most links pass over holes, no lattice comes near.
        let is_sparse =
            2 * best.as_ref().map_or(0, |own| own.setting.initial.board.cells().count()) <= area;
        if means.is_late() || is_sparse && best.as_ref().is_some_and(|own| own.setting.has_lines())
        {
            break;
        }
    }
    best
}

impl Trial {
    fn bits(&self) -> f64 {
        let lines = self.setting.lines.len() + 2 * self.setting.curves.len();
        self.fit.score.bits(Aim::Narrow) + self.endings.bits + LINE * lines as f64
    }

    /// Whether it explains everything, with nothing that may only make up for a wrong board.
    fn is_plain(&self, least_support: usize) -> bool {
        // Drawn lines can mimic a lattice, so they must always stand against one.
        let clauses = || self.fit.moves.clauses();
        let forbids =
            self.fit.moves.parts.iter().filter(|part| matches!(part, Part::Forbid(_))).count();
        let bans = forbids + clauses().map(|own| own.bans.iter().flatten().count()).sum::<usize>();
        let is_explained =
            self.fit.score.misses.len() < least_support && self.endings.errors < least_support;
        is_explained
            && !self.setting.has_lines()
            && (bans <= 1 || clauses().any(|own| own.mover.is_some()))
    }
}
