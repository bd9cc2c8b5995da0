//! The learner's outer loop: the initial board, the settings to try, and the account of the result.

use std::time::{Duration, Instant};

use kibitz_board::{Board, Game, Player, Position};
use kibitz_languages::clauses::Helper;
use kibitz_records::log::Watched;
use kibitz_rules::{BoardGame, Facing};

use crate::change::Change;
use crate::direction::Bearing;
use crate::endings::language::Features;
use crate::fit::{Fit, Task};
use crate::setting::{Sequel, Setting};
use crate::stretch::{Stretch, stretches};
use crate::{
    Bits, Doubt, Error, Learned, PopperTask, Unexplained, popper, questions, strangers, vocabulary,
};

/// The cost of a forward that does not lead from a side's own pieces toward the other side's.
const ODD_FACING: Bits = 4.0;
/// Enclosing must make sense of this many more turns than its absence: a misreading can mimic it.
const ENCLOSING_EVIDENCE: usize = 3;
/// A later facing must win by more than rounding.
const TIE: Bits = 1e-6;
/// Rules that leave more than one in this many moves or outcomes unexplained are no answer.
const TOLERATED: usize = 4;

/// How to learn.
#[derive(Debug, Clone, Default)]
pub struct Learner {
    /// A person's own predicates. It tries those of a player, a board and up to two squares.
    pub helpers: Vec<Helper>,
    /// The names of predicates that it may not use.
    pub without: Vec<String>,
    /// After this long it finishes the round that it is in, and gives the best rules so far.
    pub timeout: Option<Duration>,
}

impl Learner {
    /// The rules that best explain `games`.
    pub fn learn(&self, games: &[Watched]) -> Result<Learned, Error> {
        let deadline = self.deadline();
        let (initial, games, others) = self.of_one_game(games, deadline)?;
        self.with_best_fit(initial, &games, deadline, |fit, timed_out| {
            let mut learned = account(fit, &games)?;
            learned.unexplained.splice(..0, others.iter().cloned());
            let questions = if timed_out { Vec::new() } else { questions::open(fit) };
            Ok(Learned { questions, timed_out, ..learned })
        })
    }

    /// The same problem as tasks for the ILP system Popper.
    pub fn popper_tasks(&self, games: &[Watched]) -> Result<Vec<PopperTask>, Error> {
        let deadline = self.deadline();
        let (initial, games, _) = self.of_one_game(games, deadline)?;
        self.with_best_fit(initial, &games, deadline, |fit, _| {
            account(fit, &games).map(|_| popper::tasks(fit))
        })
    }

    fn deadline(&self) -> Option<Instant> {
        self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
    }

    /// The initial position, the stretches of the games that most of the log is of, and the other games.
    fn of_one_game(
        &self,
        games: &[Watched],
        deadline: Option<Instant>,
    ) -> Result<(Position, Vec<Stretch>, Vec<Unexplained>), Error> {
        let known =
            || vocabulary::NAMES.into_iter().chain(self.helpers.iter().map(|own| &*own.name));
        if let Some(name) = self.without.iter().find(|name| known().all(|known| known != *name)) {
            return Err(Error::NoSuchPredicate(name.clone(), Vec::from_iter(known()).join(", ")));
        }
        let (initial, mut games) = stretches(games)?;
        let (suspects, mut others) = (strangers::suspects(&initial, &games), Vec::new());
        if suspects.is_empty() {
            return Ok((initial, games, others));
        }
        let usual = Vec::from_iter(
            games.iter().filter(|stretch| !suspects.contains(&stretch.game)).cloned(),
        );
        let rules = self.with_best_fit(initial, &usual, deadline, |fit, _| {
            Ok(BoardGame::new(&fit.theory.rules().0)?)
        })?;
        for game in suspects {
            if strangers::is_other_game(&rules, &games, game) {
                let own = Vec::from_iter(games.extract_if(.., |stretch| stretch.game == game));
                let start = own.first().and_then(|first| first.record.positions().next());
                others.extend(start.map(|position| Unexplained::OtherGame { game, position }));
            }
        }
        Ok((initial, games, others))
    }

    /// `finish` is told whether the time has run out.
    fn with_best_fit<T>(
        &self,
        initial: Position,
        games: &[Stretch],
        deadline: Option<Instant>,
        finish: impl Fn(&Fit, bool) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (size, sequel) = (initial.board.size(), self.sequel(games, &initial)?);

        // Facing the opposite way only swaps the words for forward and backward.
        let natural = natural_facing(&initial.board);
        let across = |facing| if facing < Facing::Right { Facing::Right } else { Facing::Down };
        let facings =
            natural.map_or(Facing::ALL.to_vec(), |natural| vec![natural, across(natural)]);
        let settings: Vec<_> = facings
            .iter()
            .map(|&facing| Setting::new(self, size, facing, sequel))
            .collect::<Result<_, _>>()?;

        let first =
            Task { setting: &settings[0], initial, games, deadline, to_beat: Bits::INFINITY };
        let (mut best, handicap) = (first.fit(), if natural.is_some() { ODD_FACING } else { TIE });
        for setting in settings[1..].iter().take_while(|_| !first.is_late()) {
            let task = Task { setting, to_beat: best.bits - handicap, ..first };
            best = Some(task.fit()).filter(|fit| fit.bits < task.to_beat).unwrap_or(best);
        }
        tracing::debug!(bits = best.bits, facing = best.theory.setting.facing.name(), "fitted");
        finish(&best, first.is_late())
    }

    /// What happens to enclosed pieces: the choice that makes sense of the most turns.
    fn sequel(&self, games: &[Stretch], initial: &Position) -> Result<Option<Sequel>, Error> {
        let plain = Learner::default();
        let senseless = |sequel| -> Result<usize, Error> {
            let setting = Setting::new(&plain, initial.board.size(), Facing::Down, sequel)?;
            let turns = games
                .iter()
                .flat_map(|game| game.record.positions().zip(game.record.boards.iter().skip(1)));
            Ok(turns
                .filter(|(position, next)| Change::between(&setting, position, next).is_none())
                .count())
        };
        let mut best = ((senseless(None)? + 1).saturating_sub(ENCLOSING_EVIDENCE), None);
        for sequel in Sequel::all().filter(|s| self.without.iter().all(|name| name != s.name())) {
            if best.0 > 0 {
                best = std::cmp::min_by_key(
                    best,
                    (senseless(Some(sequel))?, Some(sequel)),
                    |&(count, _)| count,
                );
            }
        }
        Ok(best.1)
    }
}

/// The way from the middle of x's pieces to the middle of o's, if one way stands out.
fn natural_facing(board: &Board) -> Option<Facing> {
    let lead = |facing: Facing| -> i32 {
        let ahead =
            |x| board.squares_with(Some(Player::O)).map(move |o| facing.leap(Player::X, x, o).0);
        board.squares_with(Some(Player::X)).flat_map(ahead).sum()
    };
    let leads = Facing::ALL.map(lead);
    Facing::ALL.into_iter().find(|&one| {
        Facing::ALL.iter().all(|&f| f == one || leads[one as usize] > leads[f as usize])
    })
}

/// Replays every game under the fitted rules.
fn account(fit: &Fit, games: &[Stretch]) -> Result<Learned, Error> {
    let (theory, (rules, clauses)) = (&fit.theory, fit.theory.rules());
    let mut support = vec![0; theory.move_clauses() + theory.endings.len()];
    let (mut doubts, mut starts, mut moves, mut endings, mut cut_short) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (restored, &Stretch { game, start, ref record, begins_late, .. }) in
        fit.games.iter().zip(games)
    {
        let mut positions = restored.positions.clone();
        let agreeing = restored.lasts.iter().find(|last| theory.outcome(last) == record.outcome);
        positions.last_mut().into_iter().zip(agreeing).for_each(|(last, better)| *last = *better);
        starts.extend(
            positions
                .first()
                .filter(|&p| *p != theory.initial && !begins_late)
                .map(|&position| Unexplained::Start { game, position }),
        );

        for (turn, (&position, &seen)) in (start..).zip(positions.iter().zip(&record.boards)) {
            doubts.extend((position.board != seen).then_some(Doubt {
                game,
                turn,
                seen,
                meant: position.board,
            }));
            if let Some(next) = positions.get(turn - start + 1).map(|next| next.board) {
                match Change::between(theory.setting, &position, &next)
                    .and_then(|c| theory.clause_for(&position, c))
                {
                    Some(_)
                        if theory.ending(&Features::of(theory.setting, &position)).is_some() =>
                    {
                        cut_short.push(Unexplained::Ending { game, turn, position, outcome: None });
                    }
                    Some(clause) => support[clause] += 1,
                    None => moves.push(Unexplained::Move { game, turn, position, next }),
                }
            } else if record.outcome.is_some() && agreeing.is_none() {
                endings.push(Unexplained::Ending { game, turn, position, outcome: record.outcome });
            } else if let Some((clause, _)) =
                record.outcome.and_then(|_| theory.ending(&theory.features(&position)))
            {
                support[theory.move_clauses() + clause] += 1;
            }
        }
    }
    let turns = fit.games.iter().map(|game| game.changes.len()).sum();
    for (what, total, unexplained) in
        [("moves", turns, &moves), ("outcomes", fit.labels.ends.len(), &endings)]
    {
        if unexplained.len() * TOLERATED > total {
            return Err(Error::NoFit { what, total, unexplained: unexplained.clone() });
        }
    }
    Ok(Learned {
        rules,
        support: clauses.iter().map(|own| own.iter().map(|&index| support[index]).sum()).collect(),
        doubts,
        unexplained: [starts, moves, endings, cut_short].concat(),
        questions: Vec::new(),
        timed_out: false,
    })
}
