//! `kibitz completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use kibitz_options::Node;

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
        // A command's flags are set up only on demand, which is too late for `help node` to list the nodes.
        let mut command = super::Arguments::command().mut_subcommand("node", |node| {
            let about = node.get_about().cloned().unwrap_or_default();
            Node::augment_args(clap::Command::new("node")).about(about)
        });
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "kibitz", &mut script);
        kibitz_terminal::say(String::from_utf8(script)?.trim_end())
    }
}
