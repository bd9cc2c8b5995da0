//! What the wannabe has learned from its log so far, and what it asks next.

use anyhow::{Context, Result};
use kibitz_board::Board;
use kibitz_learn::{Curiosity, Inquiry, Learner, Question};
use kibitz_records::log::{Log, Watched};

/// After so many answers the trials come first, so that the conductor's limit leaves room for them.
const ANSWERS_BEFORE_TRIALS: usize = 24;

/// The same log always gives the same rules and the same question. A student only saves learning it all
/// again when the log has grown by some answers.
#[derive(Default)]
pub struct Student(Option<(Vec<Watched>, Inquiry)>);

impl Student {
    /// What there is to learn from `log`.
    pub fn study(&mut self, log: &Log) -> Result<&mut Inquiry> {
        let is_start = |(games, inquiry): &(Vec<Watched>, Inquiry)| {
            *games == log.games && log.answers.starts_with(inquiry.answers())
        };
        let (games, mut inquiry) = match self.0.take().filter(is_start) {
            Some(known) => known,
            None => {
                let inquiry = Learner::default().inquire(log, &|_| ());
                (log.games.clone(), inquiry.context("cannot learn this game")?)
            }
        };
        for answer in &log.answers[inquiry.answers().len()..] {
            inquiry.hear(answer.clone())?;
        }
        Ok(&mut self.0.insert((games, inquiry)).1)
    }

    /// What it asks after `log`. It can lay out only as many pieces of a kind as it has seen in play.
    pub fn question(&mut self, log: &Log) -> Result<Option<Question>> {
        let seen = || log.games.iter().flat_map(|game| &game.record.boards);
        let fits = |board: &Board| {
            board.pieces().all(|piece| {
                let count = board.count_like(piece);
                seen().any(|other| other.count_like(piece) >= count)
            })
        };
        let inquiry = self.study(log)?;
        if log.answers.len() >= ANSWERS_BEFORE_TRIALS
            && let Some(trial) = inquiry.trial()
        {
            return Ok(Some(trial));
        }
        let mut questions = inquiry.questions(Curiosity::Likely)?.into_iter();
        Ok(questions.find(|own| own.turn().iter().all(fits)).or_else(|| inquiry.trial()))
    }
}
