//! `kibitz serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use kibitz_recording::Aim;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz serve
  kibitz serve game.mp4               # a recording that is too large to drop on the page
  kibitz serve --listen 0.0.0.0:8047  # for a phone on a network that you trust")]
pub struct Serve {
    /// Photos, videos or folders of them, to record a game from
    #[arg(value_name = "FOLDER_OR_VIDEO")]
    recording: Vec<PathBuf>,
    /// Where to listen; port 0 is any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8047")]
    listen: SocketAddr,
    #[command(flatten)]
    aim: Aim,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let runtime = kibitz_terminal::runtime()?;
        let result = runtime.block_on(kibitz_web::serve(self.listen, &self.recording, self.aim));
        // Nobody waits for the answers that are still being worked out.
        runtime.shutdown_background();
        result
    }
}
