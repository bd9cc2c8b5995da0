use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use kibitz_files::Origin;
use kibitz_interpret::Language;
use kibitz_languages::{english, prolog};
use kibitz_learn::{Doubt, Learned, Learner, Question};
use kibitz_records::log::Watched;
use kibitz_rules::form::Clause;
use kibitz_table::Table;
use serde_json::{Value, json};

use super::hardware;
use crate::files;

/// A warning lists this many cases. `--json` has them all.
const MOST_LISTED: usize = 10;
const ORIGIN: Origin = Origin::Derived("learn");

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz learn games.jsonl -o rules.pl
  kibitz learn run/bag --json")]
pub struct Learn {
    #[command(flatten)]
    lesson: Lesson,
    /// Where to write the rules: as Prolog, unless the name ends in .txt, .scm or .kif
    #[arg(short, long, value_name = "RULES.pl")]
    output: Option<PathBuf>,
    /// Print the clauses, their support, the doubts and the open questions as JSON
    #[arg(long)]
    json: bool,
    /// Give the best rules so far after this long
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds)]
    timeout: Option<Duration>,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("games", |games| games.value_name("BAG").help("A bag's folder, or an .mcap or .db3 file")))]
#[command(after_help = "Example:
  kibitz replay run/bag -o rules.pl")]
pub struct Replay {
    #[command(flatten)]
    learn: Learn,
    #[command(flatten)]
    table: hardware::Table,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        self.learn.run(Some(&self.table.read()?))
    }
}

/// What to learn from, and with which predicates.
#[derive(Debug, clap::Args)]
pub struct Lesson {
    /// A game log (JSON lines), a bag's folder, or an .mcap or .db3 file
    #[arg(value_name = "LOG_OR_BAG")]
    pub games: PathBuf,
    /// A Prolog file of your own predicates, for the learner to try
    #[arg(long, value_name = "FILE")]
    background: Option<PathBuf>,
    /// A predicate that the learner may not use; give it again for more
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    without: Vec<String>,
}

impl Lesson {
    pub fn read(&self, table: Option<&Table>) -> Result<(Vec<Watched>, Learner)> {
        let games = files::games(&self.games, table)?;
        let mut helpers = Vec::new();
        if let (Some(path), Some(board)) =
            (&self.background, games.iter().flat_map(|g| &g.record.boards).next())
        {
            helpers = files::helpers(path, board.size())?;
        }
        let without =
            self.without.iter().map(|name| name.split('/').next().unwrap_or(name).to_owned());
        Ok((games, Learner { helpers, without: without.collect(), timeout: None }))
    }
}

impl Learn {
    /// Given the `table`, it reads a bag's pictures afresh.
    pub fn run(self, table: Option<&Table>) -> Result<()> {
        if let Some(path) = &self.output {
            for input in [&self.lesson.games].into_iter().chain(&self.lesson.background) {
                files::check_not_input(input, path)?;
            }
            files::check_kind(path, &["pl", "txt", "scm", "kif", "gdl"], ORIGIN)?;
        }
        let ((games, learner), name) = (self.lesson.read(table)?, self.lesson.games.display());
        let learned = Learner { timeout: self.timeout, ..learner }
            .learn(&games)
            .with_context(|| name.to_string())?;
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
            eprint!("{}", list(&format!("warning: {name}: boards in doubt"), &learned.doubts));
            eprint!(
                "{}",
                list(
                    &format!("warning: {name}: not explained by these rules"),
                    &learned.unexplained
                )
            );
        }
        if learned.timed_out {
            eprintln!(
                "warning: the time ran out; these are the best rules so far, and no questions were looked for"
            );
        }
        Ok(())
    }
}

/// A paragraph for `questions`, or nothing.
pub fn open_questions(questions: &[Question]) -> String {
    list("\nOpen questions, which more games could settle", questions)
}

fn list(heading: &str, items: &[impl ToString]) -> String {
    let mut lines = Vec::from_iter(
        items.iter().take(MOST_LISTED).map(|item| format!("  {}\n", item.to_string())),
    );
    lines.extend(
        (items.len() > MOST_LISTED).then(|| format!("  and {} more\n", items.len() - MOST_LISTED)),
    );
    if items.is_empty() { String::new() } else { format!("{heading}:\n{}", lines.concat()) }
}

fn as_json(learned: &Learned) -> Result<Value> {
    let Learned { rules, support, doubts, unexplained, questions, timed_out } = learned;
    let clause = |(clause, support): (&Clause, &usize)| {
        let english = english::sentence(clause, rules.initial.board.size())?;
        Ok(json!({"prolog": prolog::clause(clause), "english": english, "support": support}))
    };
    let doubt = |Doubt { game, turn, seen, meant }: &Doubt| json!({"game": game, "turn": turn, "seen": seen, "meant": meant});
    let question = |Question { position, text }: &Question| json!({"board": position.board, "to_move": position.to_move, "question": text});
    Ok(json!({
        "initial": {"board": rules.initial.board, "to_move": rules.initial.to_move},
        "x_faces": rules.facing.name(),
        "clauses": rules.clauses().zip(support).map(clause).collect::<Result<Vec<_>>>()?,
        "doubts": Vec::from_iter(doubts.iter().map(doubt)),
        "unexplained": Vec::from_iter(unexplained.iter().map(ToString::to_string)),
        "open_questions": Vec::from_iter(questions.iter().map(question)),
        "timed_out": timed_out,
    }))
}
