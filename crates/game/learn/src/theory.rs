//! The whole search: the board, then the moves on more and more of the games, then the endings.

use std::time::Instant;

use kibitz_board::Position;
use kibitz_languages::clauses::Helper;
use kibitz_rules::{Probe, Rules, Setting, Stage};

use crate::endings::{self, Endings};
use crate::evidence::{Game, count_turns, opening};
use crate::grammar::{Grammar, Without, term};
use crate::moves::{Aim, Clause, Fitting, Hypothesis, Part, Score, Suspicion};
use crate::stretch::Stretch;
use crate::tables::{Literal, Slot};
use crate::task::{Progress, Task};
use crate::{Error, board, misread};

/// Boards are compared, and the first rules found, on about so many turns.
const FIRST_TURNS: usize = 2500;
/// The rules are then fitted to at most so many turns, and so many words of the moves that those allow. Of the
/// later games, only some that the rules do not explain are added.
const MOST_TURNS: usize = 40_000;
const MOST_WORDS: usize = 8_000_000;
const MOST_ADDED_GAMES: usize = 50;
/// While boards may be misread, a rule needs one example more for each so many that are suspect.
const SUSPECTS_PER_EXAMPLE: usize = 25;

/// The price of a board that is not the likeliest.
const LESS_LIKELY: f64 = 10.0;
/// That of a drawn line. A curve counts as two.
const LINE: f64 = 6.0;

/// What a search is given beside the games.
pub(crate) struct Means<'a> {
    pub helpers: &'a [Helper],
    pub without: &'a Without,
    pub deadline: Option<Instant>,
    pub tell: &'a (dyn Fn(Progress) + Sync),
}

/// Rules, and the games as they read them.
pub(crate) struct Theory {
    pub setting: Setting,
    pub moves: Hypothesis,
    /// For each part of the moves, how many turns it explains.
    pub played: Vec<usize>,
    pub endings: Endings,
    /// One for each stretch, with the boards that were probably on the table.
    pub games: Vec<Game>,
    pub suspicions: Vec<Suspicion>,
}

/// Rules of movement, as they fit so many turns.
struct Fit {
    moves: Hypothesis,
    score: Score,
    suspicions: Vec<Suspicion>,
    turns: usize,
}

/// The first rules on one board.
struct Trial {
    setting: Setting,
    fit: Fit,
    endings: Endings,
}

impl<'a> Means<'a> {
    pub fn grammar(&self, setting: &Setting) -> Grammar<'a> {
        Grammar::new(setting, self.helpers, self.without)
    }

    pub fn task<'b>(
        &'b self,
        setting: &'b Setting,
        grammar: &'b Grammar,
        games: &'b [Game],
    ) -> Task<'b> {
        Task {
            setting,
            grammar,
            games,
            least_support: 1,
            is_noisy: false,
            appetite: 1.0,
            deadline: self.deadline,
            tell: self.tell,
        }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Theory {
    pub fn fit(means: &Means, initial: Position, stretches: &[Stretch]) -> Result<Self, Error> {
        let plain = board::pieces(initial, stretches)?;
        let packer =
            Probe::new(&Rules { setting: plain.clone(), rules: Vec::new() }, &[], Stage::Start)?;
        let read = |own: &Stretch| Game::new(own, own.record.boards.clone(), &packer);
        let seen = Vec::from_iter(stretches.iter().map(read));
        let (mut games, suspects) = misread::set_aside(stretches, &seen, &initial.board, &packer);
        let support = |some: &[Game]| match suspects * count_turns(some) / count_turns(&seen).max(1)
        {
            _ if suspects == 0 => 1,
            among => 2 + among / SUSPECTS_PER_EXAMPLE,
        };

        let first = opening(&games, FIRST_TURNS);
        let settings = board::settings(&plain, opening(&games, MOST_TURNS));
        let trial = best_trial(means, settings, first, support(first)).ok_or(Error::NoMoves)?;
        let Trial { setting, mut fit, endings } = trial;
        let grammar = means.grammar(&setting);
        let task = |games, least_support| Task {
            least_support,
            is_noisy: least_support > 1,
            ..means.task(&setting, &grammar, games)
        };
        let most = fit.affordable_turns(packer.width());
        let mut endings = Some(endings).filter(|_| first.len() == games.len());
        let known = opening(&games, most);
        if first.len() < known.len() {
            fit = Fit::of(task(known, support(known)), fit.moves.with_plain_bans()).unwrap_or(fit);
        }

        // With rules, what was set aside is either mended or learned from.
        let is_any_aside = games.iter().any(|game| game.is_sound.contains(&false));
        let (mut restored, is_whole) = (None, known.len() == games.len());
        if is_any_aside || !is_whole || !fit.score.misses.is_empty() {
            let restore =
                |fit: &Fit| misread::restore(&fit.moves, &setting, stretches, &seen, &games);
            let mut mended = restore(&fit);
            let all = means.task(&setting, &grammar, &mended);
            fit.score = Score::of(&fit.moves, &all, None).unwrap_or(fit.score);
            if let Some(more) = with_news(&fit.score, &mended, known, support(known))
                && let Some(refit) = Fit::of(
                    Task { is_noisy: suspects > 0, ..means.task(&setting, &grammar, &more) },
                    fit.moves.clone(),
                )
                && refit.moves != fit.moves
            {
                mended = restore(&refit);
                let all = means.task(&setting, &grammar, &mended);
                fit = Fit {
                    score: Score::of(&refit.moves, &all, None).unwrap_or(refit.score),
                    ..refit
                };
            }
            (restored, endings) = (Some(mended), None);
        }
        games = restored.unwrap_or(games);
        (means.tell)(Progress::Endings);
        let task = means.task(&setting, &grammar, opening(&games, MOST_TURNS));
        let mut endings = endings.unwrap_or_else(|| endings::learn(&task, &fit.moves));
        if endings.errors > 0
            && let Some(moves) = with_openings(&task, &fit.moves)
            && let Some(score) = Score::of(&moves, &means.task(&setting, &grammar, &games), None)
            && let other = endings::learn(&task, &moves)
            && other.bits + moves.bits() < endings.bits + fit.moves.bits()
        {
            (fit, endings) = (Fit { moves, score, ..fit }, other);
        }
        let Fit { moves, score, suspicions, .. } = fit;
        Ok(Self { setting, moves, played: score.played, endings, games, suspicions })
    }
}

impl Fit {
    /// `None` if it is too late to improve on `moves`, or they are past the evaluator's limits.
    fn of(task: Task, moves: Hypothesis) -> Option<Self> {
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
    fn affordable_turns(&self, width: usize) -> usize {
        let has_effects = self.moves.parts.iter().any(|part| matches!(part, Part::Afterwards(_)));
        let effort = if has_effects || self.moves.clauses().any(Clause::is_chain) { 3 } else { 1 };
        (MOST_WORDS * self.turns / (effort * width * self.score.work).max(1))
            .clamp(FIRST_TURNS, MOST_TURNS)
    }
}

/// The same rules, with each clause that was played only in the first turns kept to those. Where a
/// priority shuts such a clause out later on, only a game that ends for want of a move shows that it is gone.
fn with_openings(task: &Task, moves: &Hypothesis) -> Option<Hypothesis> {
    let (score, mut kept) = (Score::of(moves, task, None)?, moves.clone());
    let usual = task.turns() / task.games.len().max(1);
    for (part, last) in kept.parts.iter_mut().zip(score.latest) {
        if let Part::May(clause) = part
            && 4 * last < usual
        {
            let later = term("turns >= A", [&(last as i32 + 1).into()]);
            clause.bans.push(vec![Literal { slot: Slot::Before, term: later, holds: true }]);
        }
    }
    (kept != *moves && task.grammar.permits(&term("turns", []))).then_some(kept)
}

/// The first of the `games`, which the rules were fitted to as `known`, and later ones that the rules do
/// not explain. `None` if those could teach nothing new.
fn with_news(
    score: &Score,
    games: &[Game],
    known: &[Game],
    least_support: usize,
) -> Option<Vec<Game>> {
    let misses = &score.misses;
    let is_new = |&(game, turn): &(usize, usize)| {
        least_support > 1 || known.get(game).is_none_or(|own| !own.is_sound[turn])
    };
    // In a short log, each turn that comes back counts for or against a ban.
    let is_short =
        count_turns(games) <= FIRST_TURNS && known.iter().any(|own| own.is_sound.contains(&false));
    let mut later =
        Vec::from_iter(misses.iter().map(|at| at.0).filter(|&game| game >= known.len()));
    later.dedup();
    let kept = (0..known.len()).chain(later.into_iter().take(MOST_ADDED_GAMES));
    (is_short || misses.iter().any(is_new)).then(|| kept.map(|game| games[game].clone()).collect())
}

/// Tries the boards in turn, until one explains the games plainly.
fn best_trial(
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
