//! The games that have been shown, what kibitz makes of them, and their folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Size};
use kibitz_languages::english;
use kibitz_learn::{Learned, Learner, Question};
use kibitz_nodes::output;
use kibitz_people::{Turns, way_to};
use kibitz_records::log::{Record, Watched};
use kibitz_rules::BoardGame;
use kibitz_rules::form::Rules;

use crate::commands::learn::open_questions;
use crate::commands::play::picture;
use crate::commands::recording::counted;
use crate::commands::say;
use crate::files;

pub struct Lesson {
    folder: PathBuf,
    games: Vec<Watched>,
    learned: Option<Learned>,
    asked: Vec<Question>,
}

impl Lesson {
    pub fn open(folder: &Path, size: Option<Size>) -> Result<Self> {
        let log = folder.join(output::GAMES);
        let is_begun = log.metadata().is_ok_and(|file| file.len() > 0);
        let games = if is_begun { files::games(&log, None)? } else { Vec::new() };
        let lesson = Self { folder: folder.into(), games, learned: None, asked: Vec::new() };
        if let Some(start) = lesson.start() {
            let (name, theirs) = (log.display(), start.size());
            let size = size.unwrap_or(theirs);
            ensure!(theirs == size, "{name}: its board is {theirs}, and the table's {size}");
        }
        Ok(lesson)
    }

    /// Says what the games so far have taught, if there are any. Rules files that may have been
    /// edited stay as they are until the games change.
    pub fn recall(&mut self) -> Result<()> {
        let is_edited = |name: &&str| {
            !kibitz_files::is_replaceable(&self.folder.join(name), output::RULES_ORIGIN)
        };
        let may_write = ![output::PROLOG, output::ENGLISH].iter().any(is_edited);
        if self.games.is_empty() {
            Ok(())
        } else {
            self.learn(may_write.then(|| self.folder.clone()))
        }
    }

    /// The board with which each game starts.
    pub fn start(&self) -> Option<Board> {
        self.games.first().map(|game| game.record.boards[0])
    }

    pub fn rules(&self) -> Option<&Rules> {
        self.learned.as_ref().map(|learned| &learned.rules)
    }

    pub fn add(&mut self, game: Record) -> Result<()> {
        self.games.push(game.into());
        self.save().and_then(|()| self.learn(Some(self.folder.clone())))
    }

    /// Adds those games that it does not have, and says what the rules are and what is open.
    pub fn add_filmed(&mut self, games: Vec<Watched>) -> Result<()> {
        let earlier = self.games.len();
        for game in games {
            match self.games[..earlier]
                .iter_mut()
                .find(|known| known.record.boards == game.record.boards)
            {
                Some(known) => known.record.outcome = game.record.outcome.or(known.record.outcome),
                None => self.games.push(game),
            }
        }
        self.save()?;
        let place = || format!("the games are in {}", self.folder.join(output::GAMES).display());
        let learned = Learner::default().learn(&self.games).with_context(place)?;
        output::write_rules(&self.folder, &learned.rules)?;
        let (rules, questions) =
            (english::print(&learned.rules)?, open_questions(&learned.questions));
        let count = counted(self.games.len(), "game");
        say(format!(
            "After {count}, these are the rules in {}:\n\n{rules}{questions}",
            self.folder.display()
        )
        .trim_end())
    }

    pub fn forget_last(&mut self) -> Result<()> {
        match self.games.pop() {
            Some(_) => self.save().and_then(|()| self.learn(Some(self.folder.clone()))),
            None => Ok(()),
        }
    }

    fn save(&self) -> Result<()> {
        output::write_games(&self.folder, &files::log_lines(&self.games))
    }

    /// Learns, and writes the rules into the folder, if one is given.
    fn learn(&mut self, folder: Option<PathBuf>) -> Result<()> {
        let count = counted(self.games.len(), "game");
        let before = self.learned.take().map(|learned| learned.rules);
        let learned = match Learner::default().learn(&self.games) {
            Ok(learned) => self.learned.insert(learned),
            Err(cause) => return say(format!("After {count}, {cause}. Play on, or type forget.")),
        };
        let text = english::print(&learned.rules)?;
        folder.iter().try_for_each(|folder| output::write_rules(folder, &learned.rules))?;
        say(match folder {
            _ if before.as_ref() == Some(&learned.rules) => {
                format!("After {count}, the rules stand.")
            }
            Some(folder) => {
                format!("After {count}, these are the rules in {}:\n\n{text}", folder.display())
            }
            None => format!("After {count}, these are the rules:\n\n{text}"),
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
        let from_start = self.games.iter().filter_map(|game| game.stretches().into_iter().next());
        let games = Vec::from_iter(from_start.map(|(_, record)| record));
        let way = way_to(&BoardGame::compile(rules)?, &games, &question.position);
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
