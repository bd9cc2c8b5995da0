//! The games that have been shown, what kibitz makes of them, and their folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kibitz_learn::{Learned, Question};
use kibitz_nodes::output;
use kibitz_people::{Turns, way_to};
use kibitz_rules::form::Rules;
use kibitz_rules::log::Record;
use kibitz_rules::{Board, BoardGame, Size, english};

use crate::commands::play::picture;
use crate::commands::say;
use crate::files;

pub struct Lesson {
    folder: PathBuf,
    games: Vec<Record>,
    learned: Option<Learned>,
    asked: Vec<Question>,
}

impl Lesson {
    pub fn open(folder: &Path, size: Size) -> Result<Self> {
        let log = folder.join(output::GAMES);
        let is_begun = log.metadata().is_ok_and(|file| file.len() > 0);
        let earlier = if is_begun { files::games(&log, None)? } else { Vec::new() };
        let games = Vec::from_iter(earlier.into_iter().map(|game| game.record));
        let mut lesson = Self { folder: folder.into(), games, learned: None, asked: Vec::new() };
        if let Some(start) = lesson.start() {
            let (name, theirs) = (log.display(), start.size());
            ensure!(theirs == size, "{name}: its board is {theirs}, and the table's {size}");
            lesson.learn()?;
        }
        Ok(lesson)
    }

    /// The board with which each game starts.
    pub fn start(&self) -> Option<Board> {
        self.games.first().map(|game| game.boards[0])
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.learned.as_ref().map(|learned| &learned.rules)
    }

    pub fn add(&mut self, game: Record) -> Result<()> {
        self.games.push(game);
        self.save().and_then(|()| self.learn())
    }

    pub fn forget_last(&mut self) -> Result<()> {
        match self.games.pop() {
            Some(_) => self.save().and_then(|()| self.learn()),
            None => Ok(()),
        }
    }

    fn save(&self) -> Result<()> {
        output::write_games(&self.folder, &self.games)
    }

    fn learn(&mut self) -> Result<()> {
        let count =
            format!("{} game{}", self.games.len(), if self.games.len() == 1 { "" } else { "s" });
        let before = self.learned.take().map(|learned| learned.rules);
        let learned = match kibitz_learn::learn(&self.games) {
            Ok(learned) => self.learned.insert(learned),
            Err(cause) => return say(format!("After {count}, {cause}. Play on, or type forget.")),
        };
        let text = english::print(&learned.rules)?;
        output::write_rules(&self.folder, &learned.rules)?;
        say(match before.as_ref() == Some(&learned.rules) {
            true => format!("After {count}, the rules stand."),
            false => format!(
                "After {count}, these are the rules in {}:\n\n{text}",
                self.folder.display()
            ),
        })?;
        match self.open_question() {
            Some(Question { position, text }) => say(format!(
                "kibitz wonders, with {} to move:\n\n{}\n\n{text} Type ask to settle it on the table.",
                position.to_move,
                picture(&position.board, &[])
            )),
            None => Ok(()),
        }
    }

    fn open_question(&self) -> Option<Question> {
        let questions = self.learned.iter().flat_map(|learned| &learned.questions);
        questions.into_iter().find(|question| !self.asked.contains(question)).cloned()
    }

    /// A game that has come to the next question's position, for the people to go on with.
    pub fn ask(&mut self) -> Result<Option<Turns>> {
        let Some((question, rules)) = self.open_question().zip(self.rules()) else {
            return say("kibitz has no question.").map(|()| None);
        };
        let way = way_to(&BoardGame::compile(rules)?, &self.games, &question.position);
        say(match way {
            Some(_) => format!(
                "{} Play on from there with {} to move, or type who has won.",
                question.text, question.position.to_move
            ),
            None => "Play a game in which such a position comes about.".into(),
        })?;
        self.asked.push(question);
        Ok(way.and_then(Turns::after))
    }
}
