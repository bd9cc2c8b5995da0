//! Whom `kibitz learn` asks: a person at the terminal, or a program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use kibitz_board::Player;
use kibitz_files::{Fault, without_bom};
use kibitz_learn::{About, Question, Teacher};
use kibitz_records::{Answer, Reply, log_file};
use kibitz_rules::Setting;
use kibitz_teaching::{choices, show, typed_reply};
use kibitz_terminal::{counted, say, typed};
use serde_json::json;

/// The longest answer, in bytes.
const MAX_LINE: u64 = 1 << 16;
/// A program has so many times so long to end by itself, once its input has.
const GRACE: (u32, Duration) = (200, Duration::from_millis(10));

pub struct Person<'a> {
    spinner: &'a ProgressBar,
    answers: Option<PathBuf>,
    answered: usize,
}

impl<'a> Person<'a> {
    pub fn new(spinner: &'a ProgressBar, answers: Option<PathBuf>) -> Self {
        Self { spinner, answers, answered: 0 }
    }

    pub fn take_leave(self) -> Result<()> {
        let kept = self.answers.filter(|_| self.answered > 0);
        let words = |path: PathBuf| {
            format!(
                "\nkibitz has added {} to {}.\n",
                counted(self.answered, "answer"),
                path.display()
            )
        };
        kept.map_or(Ok(()), |path| self.spinner.suspend(|| say(words(path))))
    }

    fn talk(&self, question: &Question, setting: &Setting) -> Result<Option<Reply>> {
        let sides = match &setting.names {
            [Some(x), Some(o)] if question.about == About::End => {
                format!(" {x} is x, and {o} is o.")
            }
            _ => String::new(),
        };
        let help = format!("{}{sides} quit ends the questions.", choices(question));
        say(format!("\nQuestion {}\n\n{}\n{help}", self.answered + 1, show(setting, question)))?;
        loop {
            write!(io::stdout(), "> ")?;
            io::stdout().flush()?;
            let Some(line) = typed::line()? else { return say("").map(|()| None) };
            let is_named = |side: &Player| {
                setting.names[side.index()]
                    .as_ref()
                    .is_some_and(|name| name.eq_ignore_ascii_case(line.trim()))
            };
            let line = Player::BOTH
                .into_iter()
                .find(is_named)
                .map_or(line.trim().to_lowercase(), |side| side.to_string());
            match typed_reply(question, &line) {
                None if ["quit", "exit", "q"].contains(&&*line) => return Ok(None),
                None => say(&help)?,
                reply => return Ok(reply),
            }
        }
    }
}

impl Teacher for Person<'_> {
    fn reply(&mut self, question: &Question, setting: &Setting) -> Result<Option<Reply>> {
        self.spinner.suspend(|| self.talk(question, setting))
    }

    fn checks_history(&self) -> bool {
        false
    }

    fn note(&mut self, answer: &Answer) -> Result<()> {
        self.answered += 1;
        self.answers.iter().try_for_each(|path| log_file::append(path, answer))
    }
}

pub struct Program {
    process: Child,
    output: BufReader<ChildStdout>,
    answers: Option<PathBuf>,
    asked: usize,
}

impl Program {
    /// The shell runs `command`.
    pub fn start(command: &str, answers: Option<PathBuf>) -> Result<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().context("cannot start the teacher")?;
        let output = BufReader::new(process.stdout.take().context("the teacher has no output")?);
        Ok(Self { process, output, answers, asked: 0 })
    }
}

impl Teacher for Program {
    fn reply(&mut self, Question { asked, .. }: &Question, _: &Setting) -> Result<Option<Reply>> {
        self.asked += 1;
        let question = json!({"first": asked.first, "boards": asked.boards});
        // If the teacher has ended, the reading tells.
        let _ = self
            .process
            .stdin
            .as_mut()
            .map(|input| input.write_all(format!("{question}\n").as_bytes()));
        let mut line = String::new();
        while without_bom(&line).trim().is_empty() {
            line.clear();
            if (&mut self.output)
                .take(MAX_LINE)
                .read_line(&mut line)
                .context("the teacher's answer")?
                == 0
            {
                bail!("the teacher has ended without an answer to question {}", self.asked);
            }
        }
        let reply = serde_json::from_str(without_bom(&line).trim_end());
        reply
            .map(Some)
            .map_err(|error| Fault::in_json(self.asked, &error))
            .context("the teacher's answers")
    }

    fn checks_history(&self) -> bool {
        true
    }

    fn note(&mut self, answer: &Answer) -> Result<()> {
        self.answers.iter().try_for_each(|path| log_file::append(path, answer))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        for _ in 0..GRACE.0 {
            if !matches!(self.process.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(GRACE.1);
        }
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
