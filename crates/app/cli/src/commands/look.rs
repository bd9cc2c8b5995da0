//! `kibitz look`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use kibitz_reader::{Belief, Kind, Sighted};
use kibitz_recording::Aim;
use kibitz_terminal::say;
use tracing::warn;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz look board.jpg
  kibitz look board.heic --overlay seen.png
  kibitz look board.jpg --size 19 --corners 210,95,1380,110,1520,1090,80,1070")]
pub struct Look {
    /// A JPEG, PNG or HEIC file
    photo: PathBuf,
    /// Print the board, its corners and a belief for each point, as JSON
    #[arg(long)]
    json: bool,
    /// Draw what was seen on the photo, in a .png or .jpg file, even if the board is in doubt
    #[arg(long, value_name = "FILE")]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    aim: Aim,
}

impl Look {
    pub fn run(self) -> Result<()> {
        let (picture, name) =
            (self.aim.turn(kibitz_footage::photo(&self.photo)?), self.photo.display());
        let sighted = kibitz_reader::look(&picture, &self.aim.hints(&picture, 1.0))
            .map_err(|unseen| anyhow!("{name}: {}", self.aim.advice(&unseen)))?;
        if let Some(path) = &self.overlay {
            kibitz_files::check_not_input(&self.photo, path)?;
            kibitz_footage::write_picture(path, &sighted.overlay(&picture), "look")?;
        }
        let is_in_doubt = sighted.is_in_doubt();
        let Sighted { reading, grid } = sighted;
        let points = reading.size.squares().zip(&reading.beliefs);
        let doubtful = Vec::from_iter(
            points.filter(|(_, belief)| belief.is_doubtful()).map(|(point, _)| point),
        );
        ensure!(
            !is_in_doubt,
            "{name}: the board is in doubt, with {} points hidden or unclear; --overlay shows them, and a photo from higher up or in more even light may help",
            doubtful.len()
        );
        if !doubtful.is_empty() {
            warn!("{name}: hidden or unclear: {}", super::squares(&doubtful));
        }
        if grid.kind() == Kind::Go && grid.size() != grid.size().transposed() {
            warn!("{name}: this is a part of a board, of {} lines", grid.size());
        }
        let board = reading.most_probable();
        if !self.json {
            return say(board.to_string().replace('/', "\n"));
        }
        let rounded =
            |belief: &Belief| belief.0.map(|probability| (probability * 1e4).round() / 1e4);
        let size = grid.size();
        let rows = reading.beliefs.chunks(size.cols().into());
        let json = serde_json::json!({
            "board": board,
            "kind": if grid.kind() == Kind::Go { "go" } else { "cells" },
            "size": size.rows(),
            "columns": size.cols(),
            "corners": grid.corners().map(|pixel| [pixel.x, pixel.y].map(|at| at.round() as i64)),
            "beliefs": Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().map(rounded)))),
        });
        say(json)
    }
}
