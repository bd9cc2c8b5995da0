//! From a recording's pictures to readings of its board.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use image::RgbImage;
use kibitz_board::Size;
use kibitz_footage::Still;
use kibitz_reader::{Follower, Glimpse, Grid, Kind, Reading};

use crate::Aim;

/// A search of a whole picture is slow. So in a video the first few losses in a row get one, and then
/// only every so-manieth picture.
const EAGER_SEARCHES: u32 = 4;
const SEARCH_EVERY: u32 = 12;
/// A video's picture is not read if nothing seems to have changed, but no more than so many in a row.
const MOST_SKIPS: u32 = 20;

/// Finds the board, and follows it from picture to picture.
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
    Taught(Box<dyn TaughtBoard>),
}

/// A board that is read by the colours that it was taught, from a camera that does not move.
pub trait TaughtBoard {
    /// Its rows and columns.
    fn size(&self) -> Size;
    /// The width and height of the pictures that taught it.
    fn resolution(&self) -> [u32; 2];
    /// What a picture shows on it.
    fn read(&self, picture: &RgbImage) -> Result<Reading>;
}

impl Eye {
    /// For a `taught` board, or else any board.
    pub fn new(aim: Aim, taught: Option<Box<dyn TaughtBoard>>) -> Self {
        let board = taught.map_or(Board::Any(None), Board::Taught);
        Self { aim, board, losses: 0, skips: 0, last: None }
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
            (Board::Taught(taught), _) => taught.size(),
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

    /// How each piece looked in a picture, on a board of cells.
    pub fn looks(&self, glimpse: &Glimpse) -> Vec<Option<[f32; 12]>> {
        if let Board::Any(Some(follower)) = &self.board {
            follower.looks(glimpse)
        } else {
            Vec::new()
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
                return Ok(Arc::new(taught.read(picture)?.into()));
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
