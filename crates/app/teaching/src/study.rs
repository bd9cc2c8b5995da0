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

    /// Compiles the rules into a search for an unfinished game that ends in a question's position.
    pub fn way_finder(&self) -> Result<impl Fn(&Question) -> Option<Record>> {
        let game = BoardGame::new(&self.learned.rules)?;
        Ok(move |question: &Question| way_to(&game, &self.openings, &question.position))
    }

    /// A sentence for each board in doubt, and for each turn that the rules do not explain.
    pub fn oddities(&self) -> impl Iterator<Item = String> {
        let Learned { doubts, unexplained, .. } = &self.learned;
        let unexplained =
            unexplained.iter().map(|turn| format!("{turn}, which these rules do not explain"));
        doubts.iter().map(ToString::to_string).chain(unexplained)
    }
}
