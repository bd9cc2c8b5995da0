//! The learner as its users call it.

use std::time::{Duration, Instant};

use kibitz_board::Position;
use kibitz_files::Fault;
use kibitz_languages::clauses::Helper;
use kibitz_records::log::Watched;
use kibitz_rules::{BoardGame, with_deep_stack};

use crate::account::account;
use crate::grammar::Without;
use crate::stretch::{Stretch, stretches};
use crate::theory::{Means, Theory};
use crate::{
    Error, Learned, PopperTask, Progress, Unexplained, popper, questions, strangers, wording,
};

/// How to learn.
#[derive(Debug, Clone, Default)]
pub struct Learner {
    /// A person's own predicates. It tries those of a player, a board and up to two squares.
    pub helpers: Vec<Helper>,
    /// The names of ideas, operators and predicates that it may not use.
    pub without: Vec<String>,
    /// After this long it finishes the step that it is in, and gives the best rules so far.
    pub timeout: Option<Duration>,
}

impl Learner {
    /// The rules that best explain `games`.
    pub fn learn(&self, games: &[Watched]) -> Result<Learned, Error> {
        self.learn_aloud(games, &|_| ())
    }

    /// The same, and it will `tell` how far it has come.
    pub fn learn_aloud(
        &self,
        games: &[Watched],
        tell: &(dyn Fn(Progress) + Sync),
    ) -> Result<Learned, Error> {
        let learned = with_deep_stack(|| Ok(self.learn_here(games, tell)));
        learned.map_err(|cause| Fault::new(None, cause))?
    }

    fn learn_here(
        &self,
        games: &[Watched],
        tell: &(dyn Fn(Progress) + Sync),
    ) -> Result<Learned, Error> {
        let without = Without::new(&self.without, &self.helpers)?;
        let means = self.means(&without, tell);
        let (initial, games, others) = of_one_game(&means, games)?;
        let (theory, timed_out) = (Theory::fit(&means, initial, &games)?, means.is_late());
        tell(Progress::Checking);
        let (mut learned, evaluator) = account(&theory, &games)?;
        learned.unexplained.splice(..0, others);
        let questions =
            if timed_out { Vec::new() } else { questions::open(&means, &theory, &evaluator) };
        Ok(Learned { questions, timed_out, ..learned })
    }

    /// The same problem as tasks for the ILP system Popper.
    pub fn popper_tasks(&self, games: &[Watched]) -> Result<Vec<PopperTask>, Error> {
        let without = Without::new(&self.without, &self.helpers)?;
        let means = self.means(&without, &|_| ());
        let (initial, games, _) = of_one_game(&means, games)?;
        let theory = Theory::fit(&means, initial, &games)?;
        account(&theory, &games).map(|(_, evaluator)| popper::tasks(&means, &theory, &evaluator))
    }

    fn means<'a>(&'a self, without: &'a Without, tell: &'a (dyn Fn(Progress) + Sync)) -> Means<'a> {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Means { helpers: &self.helpers, without, deadline, tell }
    }
}

/// The initial position, the stretches of the games that most of the log is of, and the other games.
fn of_one_game(
    means: &Means,
    games: &[Watched],
) -> Result<(Position, Vec<Stretch>, Vec<Unexplained>), Error> {
    let (initial, mut games) = stretches(games)?;
    let (suspects, mut others) = (strangers::suspects(&initial, &games), Vec::new());
    if suspects.is_empty() {
        return Ok((initial, games, others));
    }
    let usual =
        Vec::from_iter(games.iter().filter(|stretch| !suspects.contains(&stretch.game)).cloned());
    let rules = BoardGame::new(&wording::rules(&Theory::fit(means, initial, &usual)?).0)?;
    for game in suspects {
        if strangers::is_other_game(&rules, &games, game) {
            let own = Vec::from_iter(games.extract_if(.., |stretch| stretch.game == game));
            let start = own.first().and_then(|first| first.record.positions().next());
            others.extend(start.map(|position| Unexplained::OtherGame { game, position }));
        }
    }
    Ok((initial, games, others))
}
