use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use kibitz_board::Size;
use kibitz_files::Origin;
use kibitz_interpret::Language;
use kibitz_languages::clauses::{self, Helper};
use kibitz_languages::{english, prolog};
use kibitz_learn::{Doubt, Learned, Learner, Progress, Question, list, open_questions};
use kibitz_options::TableOptions;
use kibitz_records::log::Watched;
use kibitz_records::log_file;
use kibitz_run::bag_files::is_bag;
use serde_json::{Value, json};
use tracing::warn;

use crate::robot::FindRobot;

const ORIGIN: Origin = Origin::Derived("learn");
/// A run that takes longer than this shows how far it has come.
const SHOWN_AFTER: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz learn games.jsonl -o rules.pl
  kibitz learn run/bag --json")]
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
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("games", |games| games.value_name("BAG").help("A bag's folder, or an .mcap or .db3 file")))]
#[command(after_help = "Example:
  kibitz replay run/bag -o rules.pl")]
pub struct Replay {
    #[command(flatten)]
    learn: Learn,
    #[command(flatten)]
    table: TableOptions,
}

impl Replay {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        self.learn.run(Some(&self.table), robot)
    }
}

// What to learn from, and with which predicates.
#[derive(Debug, clap::Args)]
pub struct LearningInput {
    /// A game log (JSON lines), a bag's folder, or an .mcap or .db3 file
    #[arg(value_name = "LOG_OR_BAG")]
    pub games: PathBuf,
    /// A Prolog file of your own predicates, for the learner to try
    #[arg(long, value_name = "FILE")]
    background: Option<PathBuf>,
    /// An idea, operator or predicate that the learner may not use; give it again for more
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    without: Vec<String>,
}

impl LearningInput {
    pub fn read(
        &self,
        table: Option<&TableOptions>,
        robot: FindRobot,
    ) -> Result<(Vec<Watched>, Learner)> {
        let games = if is_bag(&self.games) {
            robot()?.games_in_bag(&self.games, table)?
        } else {
            let name = self.games.display();
            self.games.metadata().with_context(|| name.to_string())?;
            ensure!(table.is_none(), "{name}: not a bag's folder, nor an .mcap or .db3 file");
            log_file::read(&self.games)?
        };
        let mut helpers = Vec::new();
        if let (Some(path), Some(board)) =
            (&self.background, games.iter().flat_map(|g| &g.record.boards).next())
        {
            helpers = read_helpers(path, board.size())?;
        }
        let without =
            self.without.iter().map(|name| name.split('/').next().unwrap_or(name).to_owned());
        Ok((games, Learner { helpers, without: without.collect(), timeout: None }))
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
    pub fn run(self, table: Option<&TableOptions>, robot: FindRobot) -> Result<()> {
        if let Some(path) = &self.output {
            for input in [&self.input.games].into_iter().chain(&self.input.background) {
                kibitz_files::check_not_input(input, path)?;
            }
            kibitz_files::check_kind(path, &["pl", "rules", "txt", "scm", "kif", "gdl"], ORIGIN)?;
        }
        let ((games, learner), name) = (self.input.read(table, robot)?, self.input.games.display());
        let (spinner, start) = (ProgressBar::new_spinner(), Instant::now());
        let tell = |progress: Progress| {
            if start.elapsed() >= SHOWN_AFTER {
                spinner.set_message(progress.to_string());
                spinner.enable_steady_tick(SHOWN_AFTER / 4);
            }
        };
        let learner = Learner { timeout: self.timeout, ..learner };
        let learned = learner.learn_aloud(&games, &tell);
        spinner.finish_and_clear();
        let learned = learned.with_context(|| name.to_string())?;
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
}

fn as_json(learned: &Learned) -> Result<Value> {
    let Learned { rules, support, doubts, unexplained, questions, timed_out } = learned;
    let clause = |(index, support): (usize, &usize)| {
        let english = english::sentence(&rules.rules[index], &rules.setting)?;
        Ok(json!({"prolog": prolog::rule(rules, index)?, "english": english, "support": support}))
    };
    let doubt = |Doubt { game, turn, seen, meant }: &Doubt| json!({"game": game, "turn": turn, "seen": seen, "meant": meant});
    let question = |Question { position, text }: &Question| json!({"board": position.board, "to_move": position.to_move, "question": text});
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
