//! What kibitz makes of the games that it has been shown.

use std::time::Duration;

use anyhow::Result;
use kibitz_learn::{Learned, Learner, Question};
use kibitz_people::way_to;
use kibitz_records::log::{Record, Watched};
use kibitz_rules::BoardGame;

/// Rules, with the games that taught them.
pub struct Study {
    /// The rules, and what is left open.
    pub learned: Learned,
    /// Each game, up to its first gap.
    openings: Vec<Record>,
}

impl Study {
    /// Learns from `games`. After the `timeout` it takes the best rules so far.
    pub fn of(games: &[Watched], timeout: Option<Duration>) -> Result<Self, kibitz_learn::Error> {
        let learned = Learner { timeout, ..Learner::default() }.learn(games)?;
        let openings = games.iter().filter_map(|game| game.stretches().into_iter().next());
        Ok(Self { learned, openings: openings.map(|(_, record)| record).collect() })
    }

    /// An unfinished game that ends in the position of `question`, if one is found.
    pub fn way_to(&self, question: &Question) -> Result<Option<Record>> {
        Ok(way_to(&BoardGame::compile(&self.learned.rules)?, &self.openings, &question.position))
    }

    /// A sentence for each board in doubt, and for each turn that the rules do not explain.
    pub fn oddities(&self) -> impl Iterator<Item = String> {
        let Learned { doubts, unexplained, .. } = &self.learned;
        let unexplained =
            unexplained.iter().map(|turn| format!("{turn}, which these rules do not explain"));
        doubts.iter().map(ToString::to_string).chain(unexplained)
    }
}
