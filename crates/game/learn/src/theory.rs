//! The whole search: the board, then the moves on more and more of the games, then the endings.

use kibitz_rules::{Probe, Rules, Setting, Stage};

use crate::endings::{self, Endings};
use crate::evidence::{Game, count_turns, opening};
use crate::fit::{Fit, Trial, best_trial};
use crate::grammar::term;
use crate::moves::{Hypothesis, Options, Part, Score, Suspicion};
use crate::players::{self, Players};
use crate::stretch::Stretch;
use crate::tables::{Literal, Slot};
use crate::task::{Means, Progress, Task};
use crate::{Error, board, misread};

/// Boards are compared, and the first rules found, on about so many turns.
pub(crate) const FIRST_TURNS: usize = 2500;
/// The rules are then fitted to at most so many turns. Of the later games, only some that the rules do
/// not explain are added.
pub(crate) const MOST_TURNS: usize = 40_000;
const MOST_ADDED_GAMES: usize = 50;
/// While boards may be misread, a rule needs one example more for each so many that are suspect.
const SUSPECTS_PER_EXAMPLE: usize = 25;

/// Rules, and the games as they read them.
pub(crate) struct Theory {
    pub setting: Setting,
    pub moves: Hypothesis,
    /// For each part of the moves, how many turns it explains.
    pub played: Vec<usize>,
    pub endings: Endings,
    /// One for each stretch, with the boards that were probably on the table.
    pub games: Vec<Game>,
    /// How many of them had an outcome that is taken for a resignation, and is left out.
    pub resigned: usize,
    pub suspicions: Vec<Suspicion>,
}

impl Theory {
    /// `plain` has the start and the pieces.
    pub fn fit(means: &Means, plain: &Setting, stretches: &[Stretch]) -> Result<Self, Error> {
        let packer =
            Probe::new(&Rules { setting: plain.clone(), rules: Vec::new() }, &[], Stage::Start)?;
        let read = |own: &Stretch| Game::new(own.record.clone(), &packer);
        let seen = Vec::from_iter(stretches.iter().map(read));
        let (mut games, suspects) =
            misread::set_aside(stretches, &seen, &plain.initial.board, &packer);
        let support = |some: &[Game]| match suspects * count_turns(some) / count_turns(&seen).max(1)
        {
            _ if suspects == 0 => 1,
            among => 2 + among / SUSPECTS_PER_EXAMPLE,
        };

        let first = opening(&games, FIRST_TURNS);
        let settings = board::settings(plain, opening(&games, MOST_TURNS));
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
        let played = score.played;
        let mut theory = Self { setting, moves, played, endings, games, resigned: 0, suspicions };
        if means.players == Players::People {
            theory.leave_out_resignations(means);
        }
        Ok(theory)
    }

    /// The games that its endings are learned from.
    pub fn first_games(&self) -> &[Game] {
        opening(&self.games, MOST_TURNS)
    }

    fn leave_out_resignations(&mut self, means: &Means) {
        let Some(mut options) = Options::new(&self.moves, &self.setting) else { return };
        let mut is_stuck = |game: &Game| {
            let states = game.states(&mut options.probe);
            options.find(&states[game.turns()]);
            options.ways.is_empty()
        };
        let resigned = players::resigned(self.first_games(), &self.endings, &mut is_stuck);
        if resigned.is_empty() {
            return;
        }
        resigned.iter().for_each(|&game| self.games[game].outcome = None);
        let grammar = means.grammar(&self.setting);
        let task = means.task(&self.setting, &grammar, self.first_games());
        (self.endings, self.resigned) = (endings::learn(&task, &self.moves), resigned.len());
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
