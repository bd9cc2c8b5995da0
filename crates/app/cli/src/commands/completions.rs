//! `kibitz completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz completions bash > kibitz.bash  # and source that file in ~/.bashrc
  kibitz completions zsh > _kibitz       # in a folder of $fpath")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut super::Arguments::command(),
            "kibitz",
            &mut script,
        );
        kibitz_terminal::say(String::from_utf8(script)?.trim_end())
    }
}
