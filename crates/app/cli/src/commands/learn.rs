use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use kibitz_archives::Collected;
use kibitz_board::Size;
use kibitz_files::Origin;
use kibitz_interpret::Language;
use kibitz_languages::clauses::{self, Helper};
use kibitz_languages::{english, prolog};
use kibitz_learn::{
    Doubt, Inquiry, Learned, Learner, Progress, Question, Tell, list, open_questions,
};
use kibitz_options::{TableOptions, USUAL_TABLE};
use kibitz_records::log::Log;
use serde_json::{Value, json};
use tracing::warn;

use crate::gathering;
use crate::robot::FindRobot;
use crate::teachers::{Person, Program};

const ORIGIN: Origin = Origin::Derived("learn");
const QUESTIONS_FOR_PERSON: usize = 20;
const QUESTIONS_FOR_PROGRAM: usize = 100;
/// A run that takes longer than this shows how far it has come.
const SHOWN_AFTER: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz learn games.jsonl -o rules.pl
  kibitz learn run/bag --json
  kibitz learn club.pgn more-games/ --ask
  kibitz learn games.jsonl --teacher 'kibitz answer hexapawn' --questions 20")]
pub struct Learn {
    #[command(flatten)]
    input: LearningInput,
    /// Where to write the rules: as Prolog, unless the name ends in .rules, .txt, .scm or .kif
    #[arg(short, long, value_name = "RULES.pl")]
    output: Option<PathBuf>,
    /// Print the clauses, their support, the doubts and the open questions as JSON
    #[arg(long)]
    json: bool,
    /// Give the best rules so far after this long
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds)]
    timeout: Option<Duration>,
    /// Ask you what the games leave open
    #[arg(long, group = "asking", conflicts_with = "json")]
    ask: bool,
    /// Ask a program instead, which reads questions and writes answers as JSON lines
    #[arg(long, group = "asking", value_name = "COMMAND")]
    teacher: Option<String>,
    /// Ask at most so many [default: 20 of you, and 100 of a program]
    #[arg(long, value_name = "N", requires = "asking")]
    questions: Option<usize>,
    /// Add each answer to this log, and count those that it has [default with --ask: the log that is
    /// learned from, or else answers.jsonl]
    #[arg(long, value_name = "FILE.jsonl", requires = "asking")]
    answers: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("games", |games| games.value_name("BAG").help("A bag's folder, or an .mcap or .db3 file")))]
#[command(mut_arg("table", |table| table.hide_default_value(true).help("A built-in table, or a table's file [default: the table.toml beside the bag, or else so101]")))]
#[command(after_help = "Example:
  kibitz replay run/bag -o rules.pl")]
pub struct Replay {
    #[command(flatten)]
    learn: Learn,
    #[command(flatten)]
    table: TableOptions,
}

impl Replay {
    pub fn run(mut self, robot: FindRobot) -> Result<()> {
        // A run on a built-in table leaves no file of that name.
        let made = self.learn.input.games[0].with_file_name(kibitz_run::TABLE_FILE);
        if self.table.table == Path::new(USUAL_TABLE) && made.is_file() {
            self.table.table = made;
        }
        self.learn.run(Some(&self.table), robot)
    }
}

// What to learn from, and with which predicates.
#[derive(Debug, clap::Args)]
pub struct LearningInput {
    /// Game logs (JSON lines), .pgn, .pdn and .sgf files, folders of those, or bags
    #[arg(value_name = "FILE", required = true)]
    games: Vec<PathBuf>,
    /// A Prolog file of your own predicates, for the learner to try
    #[arg(long, value_name = "FILE")]
    background: Option<PathBuf>,
    /// An idea, operator or predicate that the learner may not use; give it again for more
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    without: Vec<String>,
}

impl LearningInput {
    /// What a message calls the games.
    pub fn name(&self) -> String {
        gathering::name(&self.games)
    }

    pub fn read(&self, table: Option<&TableOptions>, robot: FindRobot) -> Result<(Log, Learner)> {
        let Collected { log, setting: names, .. } = gathering::gather(&self.games, table, robot)?;
        let mut helpers = Vec::new();
        if let (Some(path), Some(board)) =
            (&self.background, log.games.iter().flat_map(|g| &g.record.boards).next())
        {
            helpers = read_helpers(path, board.size())?;
        }
        let without =
            self.without.iter().map(|name| name.split('/').next().unwrap_or(name).to_owned());
        Ok((log, Learner { helpers, without: without.collect(), timeout: None, names }))
    }
}

/// A person's own predicates, of which the learner can try at least one.
fn read_helpers(path: &Path, size: Size) -> Result<Vec<Helper>> {
    let name = || path.display().to_string();
    let helpers = clauses::read_helpers(&kibitz_files::text(path)?, size).with_context(name)?;
    ensure!(
        helpers.iter().any(|helper| helper.squares <= 2),
        "{}: the learner tries predicates of a player, a board and up to two squares, and there is none",
        name()
    );
    Ok(helpers)
}

impl Learn {
    /// Given the `table`, it reads a bag's pictures afresh.
    pub fn run(mut self, table: Option<&TableOptions>, robot: FindRobot) -> Result<()> {
        let answers = self.answer_file()?;
        if let Some(path) = &self.output {
            for input in self.input.games.iter().chain(&self.input.background).chain(&answers) {
                kibitz_files::check_not_input(input, path)?;
            }
            kibitz_files::check_kind(path, &["pl", "rules", "txt", "scm", "kif", "gdl"], ORIGIN)?;
        }
        let name = self.input.name();
        let is_read = |path: &Path| gathering::includes(&self.input.games, path);
        let earlier = answers
            .clone()
            .filter(|path| path.metadata().is_ok_and(|own| own.len() > 0) && !is_read(path));
        self.input.games.extend(earlier);
        let (log, learner) = self.input.read(table, robot)?;
        let (spinner, start) = (ProgressBar::new_spinner(), Instant::now());
        let tell = |progress: Progress| {
            if start.elapsed() >= SHOWN_AFTER {
                spinner.set_message(progress.to_string());
                spinner.enable_steady_tick(SHOWN_AFTER / 4);
            }
        };
        let learner = Learner { timeout: self.timeout, ..learner };
        let learn = || {
            let mut inquiry = learner.inquire(&log, &tell).with_context(|| name.clone())?;
            if self.ask || self.teacher.is_some() {
                // Rules that fit no games are not worth a question.
                inquiry.account().with_context(|| name.clone())?;
                self.interview(&mut inquiry, answers, &spinner, &tell)?;
            }
            tell(Progress::Checking);
            inquiry.learned().with_context(|| name.clone())
        };
        let learned = learn();
        spinner.finish_and_clear();
        let learned = learned?;
        let text = if self.json {
            format!("{:#}\n", as_json(&learned)?)
        } else {
            english::print(&learned.rules)?
        };
        if let Some(path) = &self.output {
            let language = Language::of(path).unwrap_or(Language::Prolog);
            kibitz_files::write(path, language.print(&learned.rules)?, ORIGIN)?;
        }
        io::stdout().write_all(text.as_bytes())?;
        if !self.json {
            io::stdout().write_all(open_questions(&learned.questions).as_bytes())?;
            let doubts = list(&format!("{name}: boards in doubt"), &learned.doubts);
            let unexplained =
                list(&format!("{name}: not explained by these rules"), &learned.unexplained);
            for paragraph in [doubts, unexplained].iter().filter(|paragraph| !paragraph.is_empty())
            {
                warn!("{}", paragraph.trim_end());
            }
        }
        if learned.timed_out {
            warn!(
                "the time ran out; these are the best rules so far, and no questions were looked for"
            );
        }
        Ok(())
    }

    /// Where to keep the answers. A person's are never thrown away.
    fn answer_file(&self) -> Result<Option<PathBuf>> {
        let is_log = |path: &Path| path.is_file() && kibitz_files::has_extension(path, &["jsonl"]);
        let path = match (&self.answers, &self.input.games[..]) {
            (Some(path), _) => path.clone(),
            _ if !self.ask => return Ok(None),
            (_, [log]) if is_log(log) && File::options().append(true).open(log).is_ok() => {
                log.clone()
            }
            _ => "answers.jsonl".into(),
        };
        kibitz_files::check_output(&path, &["jsonl"]).map(|()| Some(path))
    }

    fn interview(
        &self,
        inquiry: &mut Inquiry,
        answers: Option<PathBuf>,
        spinner: &ProgressBar,
        tell: Tell,
    ) -> Result<()> {
        match &self.teacher {
            Some(command) => {
                let mut teacher = Program::start(command, answers)?;
                inquiry.interview(
                    &mut teacher,
                    self.questions.unwrap_or(QUESTIONS_FOR_PROGRAM),
                    tell,
                )
            }
            None => {
                let mut teacher = Person::new(spinner, answers);
                inquiry.interview(
                    &mut teacher,
                    self.questions.unwrap_or(QUESTIONS_FOR_PERSON),
                    tell,
                )?;
                teacher.take_leave()
            }
        }
    }
}

fn as_json(learned: &Learned) -> Result<Value> {
    let Learned { rules, support, doubts, unexplained, questions, timed_out } = learned;
    let clause = |(index, support): (usize, &usize)| {
        let english = english::sentence(&rules.rules[index], &rules.setting)?;
        Ok(json!({"prolog": prolog::rule(rules, index)?, "english": english, "support": support}))
    };
    let doubt = |Doubt { game, turn, seen, meant }: &Doubt| json!({"game": game, "turn": turn, "seen": seen, "meant": meant});
    let question = |Question { position, text, asked, .. }: &Question| json!({"board": position.board, "to_move": position.to_move, "question": text, "asked": asked});
    Ok(json!({
        "initial": {"board": rules.setting.initial.board, "to_move": rules.setting.initial.to_move},
        "x_faces": rules.setting.facing.name(),
        "clauses": support.iter().enumerate().map(clause).collect::<Result<Vec<_>>>()?,
        "doubts": Vec::from_iter(doubts.iter().map(doubt)),
        "unexplained": Vec::from_iter(unexplained.iter().map(ToString::to_string)),
        "open_questions": Vec::from_iter(questions.iter().map(question)),
        "timed_out": timed_out,
    }))
}
