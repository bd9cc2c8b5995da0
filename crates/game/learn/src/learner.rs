//! The learner as its users call it.

use std::time::{Duration, Instant};

use kibitz_files::Fault;
use kibitz_languages::clauses::Helper;
use kibitz_records::log::{Log, Watched};
use kibitz_rules::{BoardGame, Lattice, Setting, with_deep_stack};

use crate::account::account;
use crate::grammar::Without;
use crate::players::{Players, favour_the_middle};
use crate::stretch::{Stretch, stretches};
use crate::task::{Means, Tell};
use crate::theory::Theory;
use crate::{Error, Inquiry, Learned, PopperTask, Unexplained, board, popper, strangers, wording};

/// How to learn.
#[derive(Debug, Clone, Default)]
pub struct Learner {
    /// A person's own predicates. It tries those of a player, a board and up to two squares.
    pub helpers: Vec<Helper>,
    /// The names of ideas, operators and predicates that it may not use.
    pub without: Vec<String>,
    /// After this long it finishes the step that it is in, and gives the best rules so far.
    pub timeout: Option<Duration>,
    /// Where to find names for the sides, the cells and the kinds of piece. Nothing else is taken from it.
    pub names: Option<Setting>,
}

/// What was learned from the games alone.
pub(crate) struct Study {
    pub learner: Learner,
    pub without: Without,
    pub players: Players,
    /// Squares, if the log names none.
    pub stated_lattice: Lattice,
    /// Those of the game that most of the log is of.
    pub stretches: Vec<Stretch>,
    pub other_games: Vec<Unexplained>,
    pub timed_out: bool,
}

impl Learner {
    /// The rules that best explain the games and the answers in `log`.
    pub fn learn(&self, log: &Log) -> Result<Learned, Error> {
        deeply(|| self.inquire(log, &|_| ())?.learned())?
    }

    /// Learns the same, and is then ready to ask. It will `tell` how far it has come.
    pub fn inquire(&self, log: &Log, tell: Tell) -> Result<Inquiry, Error> {
        deeply(|| {
            let (study, theory) = self.study(&log.games, tell)?;
            let mut inquiry = Inquiry::new(study, theory)?;
            log.answers
                .iter()
                .try_for_each(|answer| inquiry.hear_aloud(answer.clone(), tell).map(drop))?;
            Ok(inquiry)
        })?
    }

    /// The problem of learning from `games`, as tasks for the ILP system Popper.
    pub fn popper_tasks(&self, games: &[Watched]) -> Result<Vec<PopperTask>, Error> {
        let (study, theory) = self.study(games, &|_| ())?;
        let (_, evaluator) = account(&theory, &study.stretches, &[])?;
        Ok(popper::tasks(&study.means(&|_| ()), &theory, &evaluator))
    }

    fn study(&self, games: &[Watched], tell: Tell) -> Result<(Study, Theory), Error> {
        let without = Without::new(&self.without, &self.helpers)?;
        let (initial, mut stretches) = stretches(games)?;
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let (mut players, lattice) = (Players::of(&stretches), board::stated_lattice(games)?);
        let means = Means { helpers: &self.helpers, without: &without, players, deadline, tell };
        let fit = |stretches: &[Stretch], players| {
            let plain = Setting { lattice, ..board::pieces(initial, stretches)? };
            Theory::fit(
                &Means { players, ..means },
                &self.names.iter().fold(plain, board::with_names),
                stretches,
            )
        };
        let (suspects, mut other_games) = (strangers::suspects(&initial, &stretches), Vec::new());
        if !suspects.is_empty() {
            let usual = stretches.iter().filter(|stretch| !suspects.contains(&stretch.game));
            let rules =
                BoardGame::new(&wording::rules(&fit(&Vec::from_iter(usual.cloned()), players)?).0)?;
            for game in suspects {
                if strangers::is_other_game(&rules, &stretches, game) {
                    let own = Vec::from_iter(stretches.extract_if(.., |own| own.game == game));
                    let start = own.first().and_then(|first| first.record.positions().next());
                    other_games
                        .extend(start.map(|position| Unexplained::OtherGame { game, position }));
                }
            }
        }
        let mut theory = fit(&stretches, players)?;
        let has_bans = !theory.moves.literals().is_empty();
        if players == Players::Random && has_bans && !means.is_late() && favour_the_middle(&theory)
        {
            players = Players::People;
            theory = fit(&stretches, players)?;
        }
        let (learner, timed_out) = (self.clone(), means.is_late());
        Ok((
            Study {
                learner,
                without,
                players,
                stated_lattice: lattice,
                stretches,
                other_games,
                timed_out,
            },
            theory,
        ))
    }
}

impl Study {
    pub fn means<'a>(&'a self, tell: Tell<'a>) -> Means<'a> {
        let Learner { helpers, timeout, .. } = &self.learner;
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Means { helpers, without: &self.without, players: self.players, deadline, tell }
    }
}

/// Does `work` on a stack that has room to compile any rules.
pub(crate) fn deeply<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    Ok(with_deep_stack(|| Ok(work())).map_err(|cause| Fault::new(None, cause))?)
}
