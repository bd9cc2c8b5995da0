use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_nodes::output;

use super::learn::Lesson;

#[derive(Debug, clap::Args)]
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
            fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            for (file, text) in
                [("bias.pl", task.bias), ("bk.pl", task.background), ("exs.pl", task.examples)]
            {
                output::write(&folder.join(file), text)?;
            }
            writeln!(io::stdout(), "{}", folder.display())?;
        }
        Ok(())
    }
}
