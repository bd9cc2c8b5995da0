use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kibitz_files::Origin;
use kibitz_terminal::say;

use super::learn::LearningInput;
use crate::robot::FindRobot;

const TASKS: [&str; 3] = ["legal", "won", "lost"];
const FILES: [&str; 3] = ["bias.pl", "bk.pl", "exs.pl"];
const ORIGIN: Origin = Origin::Derived("export");

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz export --popper games.jsonl -o tasks")]
pub struct Export {
    /// Write tasks for the ILP system Popper
    #[arg(long, required = true)]
    popper: bool,
    #[command(flatten)]
    input: LearningInput,
    /// The folder that gets a subfolder for each task
    #[arg(short, long, visible_alias = "out", value_name = "DIR", default_value = "popper-tasks")]
    output: PathBuf,
}

impl Export {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        let (log, learner) = self.input.read(None, robot)?;
        let tasks = learner.popper_tasks(&log.games).with_context(|| self.input.name())?;
        for name in TASKS.into_iter().filter(|name| tasks.iter().all(|task| task.name != *name)) {
            retire(&self.output.join(name))?;
        }
        for task in tasks {
            let folder = self.output.join(task.name);
            kibitz_files::create_folder(&folder)?;
            for (file, text) in FILES.into_iter().zip([task.bias, task.background, task.examples]) {
                kibitz_files::write(&folder.join(file), text, ORIGIN)?;
            }
            say(folder.display())?;
        }
        Ok(())
    }
}

/// Takes away an earlier export's task, which would pass for one of these games.
fn retire(task: &Path) -> Result<()> {
    let files = FILES.map(|file| task.join(file));
    if !files.iter().all(|file| kibitz_files::is_replaceable(file, ORIGIN)) {
        return kibitz_files::move_aside(task);
    }
    for file in files.iter().filter(|file| file.is_file()) {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
    }
    // It stays if the person has other files in it.
    let _ = fs::remove_dir(task);
    Ok(())
}
