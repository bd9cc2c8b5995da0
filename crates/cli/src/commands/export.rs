use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_nodes::output;

use super::learn::Lesson;
use super::say;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz export --popper games.jsonl -o tasks")]
pub struct Export {
    /// Write tasks for the ILP system Popper
    #[arg(long, required = true)]
    popper: bool,
    #[command(flatten)]
    lesson: Lesson,
    /// The folder that gets a subfolder for each task
    #[arg(short, long, visible_alias = "out", value_name = "DIR", default_value = "popper-tasks")]
    output: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let (games, learner) = self.lesson.read(None)?;
        for task in
            learner.popper_tasks(&games).with_context(|| self.lesson.games.display().to_string())?
        {
            let folder = self.output.join(task.name);
            output::create_folder(&folder)?;
            for (file, text) in
                [("bias.pl", task.bias), ("bk.pl", task.background), ("exs.pl", task.examples)]
            {
                output::write(&folder.join(file), text)?;
            }
            say(folder.display())?;
        }
        Ok(())
    }
}
