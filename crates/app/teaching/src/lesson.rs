//! The games that have been shown, what kibitz makes of them, and their folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Size};
use kibitz_languages::english;
use kibitz_learn::{Question, folder, open_questions};
use kibitz_people::Turns;
use kibitz_playing::picture;
use kibitz_records::log::{Record, Watched};
use kibitz_records::log_file;
use kibitz_rules::Rules;
use kibitz_terminal::counted;

use crate::Study;

/// A lesson in a folder. Each change is saved at once, and gives kibitz's words for the teacher.
pub struct Lesson {
    folder: PathBuf,
    games: Vec<Watched>,
    study: Option<Study>,
    asked: Vec<Question>,
}

impl Lesson {
    /// The lesson in `folder`, or a new one. Its board must be of `size`, if that is given.
    pub fn open(folder: &Path, size: Option<Size>) -> Result<Self> {
        let log = folder.join(folder::GAMES);
        let is_begun = log.metadata().is_ok_and(|file| file.len() > 0);
        let games = if is_begun { log_file::read(&log)? } else { Vec::new() };
        let lesson = Self { folder: folder.into(), games, study: None, asked: Vec::new() };
        if let Some(start) = lesson.start() {
            let (name, theirs) = (log.display(), start.size());
            let size = size.unwrap_or(theirs);
            ensure!(theirs == size, "{name}: its board is {theirs}, and the table's {size}");
        }
        Ok(lesson)
    }

    /// Says what the games so far have taught, if there are any. Rules files that may have been
    /// edited stay as they are until the games change.
    pub fn recall(&mut self) -> Result<Option<String>> {
        let is_edited = |name: &&str| {
            !kibitz_files::is_replaceable(&self.folder.join(name), folder::RULES_ORIGIN)
        };
        let may_write = ![folder::PROLOG, folder::ENGLISH].iter().any(is_edited);
        let folder = may_write.then(|| self.folder.clone());
        (!self.games.is_empty()).then(|| self.learn(folder)).transpose()
    }

    /// The board with which each game starts.
    pub fn start(&self) -> Option<Board> {
        self.games.first().map(|game| game.record.boards[0])
    }

    /// The rules so far.
    pub fn rules(&self) -> Option<&Rules> {
        self.study.as_ref().map(|study| &study.learned.rules)
    }

    /// Adds a game that was played at the table.
    pub fn add(&mut self, game: Record) -> Result<String> {
        self.games.push(game.into());
        self.save().and_then(|()| self.learn(Some(self.folder.clone())))
    }

    /// Adds those games that it does not have, and says what the rules are and what is open.
    pub fn add_filmed(&mut self, games: Vec<Watched>) -> Result<String> {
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
        let place = || format!("the games are in {}", self.folder.join(folder::GAMES).display());
        let learned = Study::of(&self.games, None).with_context(place)?.learned;
        folder::write_rules(&self.folder, &learned.rules)?;
        let (rules, questions) =
            (english::print(&learned.rules)?, open_questions(&learned.questions));
        let count = counted(self.games.len(), "game");
        let text = format!(
            "After {count}, these are the rules in {}:\n\n{rules}{questions}",
            self.folder.display()
        );
        Ok(text.trim_end().into())
    }

    /// Takes the last game back, if there is one.
    pub fn forget_last(&mut self) -> Result<Option<String>> {
        if self.games.pop().is_none() {
            return Ok(None);
        }
        self.save()?;
        self.learn(Some(self.folder.clone())).map(Some)
    }

    fn save(&self) -> Result<()> {
        folder::write_games(&self.folder, &log_file::lines(&self.games))
    }

    /// Learns, and writes the rules into the folder, if one is given.
    fn learn(&mut self, place: Option<PathBuf>) -> Result<String> {
        let count = counted(self.games.len(), "game");
        let before = self.study.take().map(|study| study.learned.rules);
        let rules = match Study::of(&self.games, None) {
            Ok(study) => &self.study.insert(study).learned.rules,
            Err(cause) => return Ok(format!("After {count}, {cause}. Play on, or type forget.")),
        };
        let text = english::print(rules)?;
        place.iter().try_for_each(|place| folder::write_rules(place, rules))?;
        let mut words = match place {
            _ if before.as_ref() == Some(rules) => format!("After {count}, the rules stand."),
            Some(place) => {
                format!("After {count}, these are the rules in {}:\n\n{text}", place.display())
            }
            None => format!("After {count}, these are the rules:\n\n{text}"),
        };
        if let Some(Question { position, text }) = self.open_question() {
            words += &format!(
                "\nkibitz wonders, with {} to move:\n\n{}\n\n{text} Type ask to settle it on the table.",
                position.to_move,
                picture(&position.board, &[])
            );
        }
        Ok(words)
    }

    fn open_question(&self) -> Option<Question> {
        let questions = &self.study.as_ref()?.learned.questions;
        questions.iter().find(|question| !self.asked.contains(question)).cloned()
    }

    /// Asks the next question. With the words comes a game that has reached its position, for the people
    /// to go on with, if one is found.
    pub fn ask(&mut self) -> Result<(String, Option<Turns>)> {
        let Some((question, study)) = self.open_question().zip(self.study.as_ref()) else {
            return Ok(("kibitz has no question.".into(), None));
        };
        let way = study.way_finder()?(&question);
        let words = match way {
            Some(_) => format!(
                "{} Play on from there with {} to move, or type who has won.",
                question.text, question.position.to_move
            ),
            None => "Play a game in which such a position comes about.".into(),
        };
        self.asked.push(question);
        Ok((words, way.and_then(Turns::after)))
    }
}
