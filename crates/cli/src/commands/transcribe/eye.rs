//! From a recording's pictures to readings of its board.

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{RgbImage, imageops};
use kibitz_footage::Still;
use kibitz_table::Table;
use kibitz_vision::goban::{Follower, Grid};
use kibitz_vision::{Appearance, Reading};

use crate::commands::aim::Aim;
use crate::commands::setup::shot;

/// A search of a whole picture is slow. So in a video the first few losses in a row get one, and then
/// only every so-manieth picture.
const EAGER_SEARCHES: u32 = 4;
const SEARCH_EVERY: u32 = 12;
/// A video's picture is not read if nothing seems to have changed, but no more than so many in a row.
const MOST_SKIPS: u32 = 20;

pub struct Eye {
    aim: Aim,
    board: Board,
    /// The pictures since the board was last read.
    losses: u32,
    skips: u32,
    last: Option<Reading>,
}

enum Board {
    /// Its follower comes with the first picture.
    Go(Option<Box<Follower>>),
    Taught(Box<(Table, Appearance)>),
}

impl Eye {
    /// For the board of a `table` that `kibitz setup` made, or else a Go board.
    pub fn new(aim: Aim, table: Option<Table>) -> Result<Self> {
        let board = match table {
            None => Board::Go(None),
            Some(table) => {
                let appearance = Appearance::taught(&table)?
                    .context("--table must be one that `kibitz setup` made")?;
                Board::Taught(Box::new((table, appearance)))
            }
        };
        Ok(Self { aim, board, losses: 0, skips: 0, last: None })
    }

    /// Where a Go board was last seen.
    pub fn grid(&self) -> Option<&Grid> {
        if let Board::Go(Some(follower)) = &self.board { follower.grid() } else { None }
    }

    /// Turns a picture as the person wants, and gives its board, or why that is not to be seen.
    pub fn read(&mut self, still: &mut Still) -> Result<Reading> {
        still.picture = self.aim.turn(std::mem::take(&mut still.picture));
        let picture = &still.picture;
        let follower = match &mut self.board {
            Board::Taught(taught) => return read_table(&taught.0, &taught.1, picture),
            Board::Go(follower) => follower
                .get_or_insert_with(|| Follower::new(self.aim.hints(picture, still.scale)).into()),
        };
        let may_skip = still.is_video && self.skips < MOST_SKIPS;
        if let Some(last) =
            self.last.as_ref().filter(|_| may_skip && follower.is_unchanged(picture))
        {
            (self.losses, self.skips) = (0, self.skips + 1);
            return Ok(last.clone());
        }
        self.losses += 1;
        let may_search = !still.is_video
            || self.losses <= EAGER_SEARCHES
            || self.losses.is_multiple_of(SEARCH_EVERY);
        let reading = match follower.track(picture)? {
            Some(reading) => reading,
            None if may_search => {
                follower.find(picture).map_err(|unseen| anyhow!(self.aim.advice(&unseen)))?
            }
            None => bail!("the board is still out of sight"),
        };
        (self.losses, self.skips, self.last) = (0, 0, Some(reading.clone()));
        Ok(reading)
    }
}

fn read_table(table: &Table, appearance: &Appearance, picture: &RgbImage) -> Result<Reading> {
    /// Scaling a picture to whole pixels changes its shape by less than this share.
    const ROUNDING: f64 = 0.01;
    let (given, taught) = (picture.dimensions(), (table.camera.width, table.camera.height));
    let shape = |(width, height): (u32, u32)| f64::from(width) / f64::from(height);
    ensure!(
        (shape(given) / shape(taught) - 1.0).abs() < ROUNDING,
        "it is {}×{}, and the table was taught from pictures of another shape, {}×{}",
        given.0,
        given.1,
        taught.0,
        taught.1
    );
    let scaled = (given != taught).then(|| imageops::thumbnail(picture, taught.0, taught.1));
    Ok(appearance.read(table, &shot(table, scaled.as_ref().unwrap_or(picture))?)?.reading)
}
