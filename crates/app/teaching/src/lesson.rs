//! The games that have been shown and the answers that have been given,
//! what kibitz makes of them, and their folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Size};
use kibitz_languages::english;
use kibitz_learn::{Learner, Question, folder, open_questions};
use kibitz_records::log::{Gap, Log, Record, Watched};
use kibitz_records::log_file;
use kibitz_rules::Rules;
use kibitz_terminal::counted;

use crate::{Study, choices, show, typed_reply};

/// A lesson in a folder. Each change is saved at once, and gives kibitz's words for the teacher.
pub struct Lesson {
    folder: PathBuf,
    log: Log,
    study: Option<Study>,
    /// Whether the last thing that it was told was an answer.
    has_just_heard: bool,
}

impl Lesson {
    /// The lesson in `folder`, or a new one. Its board must be of `size`, if that is given.
    pub fn open(folder: &Path, size: Option<Size>) -> Result<Self> {
        let log = folder.join(folder::GAMES);
        let is_begun = log.metadata().is_ok_and(|file| file.len() > 0);
        let taught = if is_begun { log_file::read(&log)? } else { Log::default() };
        let lesson =
            Self { folder: folder.into(), log: taught, study: None, has_just_heard: false };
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
        (!self.log.games.is_empty()).then(|| self.learn(folder)).transpose()
    }

    /// The board with which each game starts.
    pub fn start(&self) -> Option<Board> {
        self.log.games.first().map(|game| game.record.boards[0])
    }

    /// The rules so far.
    pub fn rules(&self) -> Option<&Rules> {
        self.study.as_ref().map(|study| &study.learned.rules)
    }

    /// Adds a game that was played at the table.
    pub fn add(&mut self, game: Record) -> Result<String> {
        let mut game = Watched::from(game);
        // It goes on from the position of a question.
        if self.start().is_some_and(|start| game.record.boards.first() != Some(&start)) {
            game.notes.gaps.push(Gap { before: 0, boards: 0 });
        }
        self.log.games.push(game);
        self.has_just_heard = false;
        self.save().and_then(|()| self.learn(Some(self.folder.clone())))
    }

    /// Adds those games that it does not have, and says what the rules are and what is open.
    pub fn add_filmed(&mut self, games: Vec<Watched>) -> Result<String> {
        let earlier = self.log.games.len();
        for game in games {
            match self.log.games[..earlier]
                .iter_mut()
                .find(|known| known.record.boards == game.record.boards)
            {
                Some(known) => known.record.outcome = game.record.outcome.or(known.record.outcome),
                None => self.log.games.push(game),
            }
        }
        self.save()?;
        let place = || format!("the games are in {}", self.folder.join(folder::GAMES).display());
        let learned = Study::of(self.log.clone(), Learner::default()).with_context(place)?.learned;
        folder::write_rules(&self.folder, &learned.rules)?;
        let (rules, questions) =
            (english::print(&learned.rules)?, open_questions(&learned.questions));
        let count = counted(self.log.games.len(), "game");
        let text = format!(
            "After {count}, these are the rules in {}:\n\n{rules}{questions}",
            self.folder.display()
        );
        Ok(text.trim_end().into())
    }

    /// Takes back the answer that was just given, or else the last game, if there is one.
    pub fn forget_last(&mut self) -> Result<Option<String>> {
        if std::mem::take(&mut self.has_just_heard) {
            self.log.answers.pop();
        } else if self.log.games.pop().is_none() {
            return Ok(None);
        }
        // Answers are of use only with games.
        if self.log.games.is_empty() {
            self.log.answers.clear();
        }
        self.save()?;
        self.learn(Some(self.folder.clone())).map(Some)
    }

    fn save(&self) -> Result<()> {
        folder::write_games(&self.folder, &self.log.to_text())
    }

    /// Learns, and writes the rules into the folder, if one is given.
    fn learn(&mut self, place: Option<PathBuf>) -> Result<String> {
        let mut count = counted(self.log.games.len(), "game");
        if !self.log.answers.is_empty() {
            count += &format!(" and {}", counted(self.log.answers.len(), "answer"));
        }
        let before = self.rules().cloned();
        let rules = match Study::after(self.study.take(), self.log.clone(), Learner::default()) {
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
        for contradiction in self.study.iter().flat_map(Study::contradictions) {
            words += &format!("\n{contradiction}");
        }
        if let Some((question, rules)) = self.question().zip(self.rules()) {
            words += &format!(
                "\nkibitz wonders:\n\n{} {} To see it on the table, type ask.",
                show(&rules.setting, question),
                choices(question)
            );
        }
        Ok(words)
    }

    fn question(&self) -> Option<&Question> {
        self.study.as_ref()?.learned.questions.first()
    }

    /// The words of the open question, and the board to set up for it.
    pub fn ask(&self) -> (String, Option<Board>) {
        let Some(question) = self.question() else {
            return ("kibitz has no question.".into(), None);
        };
        let Question { text, position, .. } = question;
        let words = format!(
            "{text} {} Or play on from there, with {} to move.",
            choices(question),
            position.to_move
        );
        (words, Some(position.board))
    }

    /// Whether `typed` answers the open question.
    pub fn is_answer(&self, typed: &str) -> bool {
        self.question().is_some_and(|question| typed_reply(question, typed).is_some())
    }

    /// Takes `typed` as the answer to the open question.
    pub fn answer(&mut self, typed: &str) -> Result<String> {
        let answer = self.question().and_then(|own| Some(own.answered(typed_reply(own, typed)?)));
        self.log.answers.push(answer.context("that answers no question")?);
        self.has_just_heard = true;
        self.save().and_then(|()| self.learn(Some(self.folder.clone())))
    }
}
