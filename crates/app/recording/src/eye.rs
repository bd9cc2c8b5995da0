//! From a recording's pictures to readings of its board.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{RgbImage, imageops};
use kibitz_footage::Still;
use kibitz_reader::{Follower, Glimpse, Grid, Kind, Reading};
use kibitz_table::Table;
use kibitz_vision::Appearance;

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
    last: Option<Arc<Glimpse>>,
}

enum Board {
    /// Its follower comes with the first picture.
    Any(Option<Box<Follower>>),
    Taught(Box<(Table, Appearance)>),
}

impl Eye {
    /// For the board of a `table` that `kibitz setup` made, or else any board.
    pub fn new(aim: Aim, table: Option<Table>) -> Result<Self> {
        let board = match table {
            None => Board::Any(None),
            Some(table) => {
                let appearance = Appearance::taught(&table)?
                    .context("--table must be one that `kibitz setup` made")?;
                Board::Taught(Box::new((table, appearance)))
            }
        };
        Ok(Self { aim, board, losses: 0, skips: 0, last: None })
    }

    /// Where the board was last seen, unless it is a taught one.
    pub fn grid(&self) -> Option<&Grid> {
        if let Board::Any(Some(follower)) = &self.board { follower.grid() } else { None }
    }

    /// Whether the board has been found to be one of cells.
    pub fn has_cells(&self) -> bool {
        self.grid().is_some_and(|grid| grid.kind() == Kind::Cells)
    }

    /// Fails for a board on which Go is not played.
    pub fn check_go(&self) -> Result<()> {
        let size = match (&self.board, self.grid()) {
            (Board::Taught(taught), _) => taught.0.size(),
            (_, Some(grid)) if self.has_cells() => grid.size(),
            (_, Some(grid)) if grid.size() != grid.size().transposed() => {
                bail!("only a part of the board is in sight")
            }
            _ => return Ok(()),
        };
        bail!(
            "this is no Go board, but one of {size} cells: name the game with `kibitz transcribe --rules`, or record it \
             with no rules by `kibitz watch`"
        )
    }

    /// What a picture showed, by all that has been seen so far.
    pub fn reading(&self, glimpse: &Glimpse) -> Reading {
        match &self.board {
            Board::Any(Some(follower)) => follower.read(glimpse),
            _ => glimpse.reading().clone(),
        }
    }

    /// As the person wants.
    pub fn turn(&self, picture: RgbImage) -> RgbImage {
        self.aim.turn(picture)
    }

    /// The board in a picture that has been turned, or why it is not to be seen.
    pub fn see(&mut self, still: &Still) -> Result<Arc<Glimpse>> {
        let picture = &still.picture;
        let follower = match &mut self.board {
            Board::Taught(taught) => {
                return Ok(Arc::new(read_table(&taught.0, &taught.1, picture)?.into()));
            }
            Board::Any(follower) => follower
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
        let glimpse = match follower.track(picture) {
            Some(glimpse) => glimpse,
            None if may_search => {
                follower.find(picture).map_err(|unseen| anyhow!(self.aim.advice(&unseen)))?
            }
            None => bail!("the board is still out of sight"),
        };
        (self.losses, self.skips) = (0, 0);
        Ok(self.last.insert(glimpse.into()).clone())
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
