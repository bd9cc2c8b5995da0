//! Keeps hold of one board through a recording.

use image::RgbImage;
use nalgebra::{Point2, Vector2};

use super::grid::{Grid, symmetries};
use super::reader::Glance;
use super::search::{self, AGREED, SNUG};
use super::{Hints, Unseen};
use crate::sight::{Rgb, colour_at};
use crate::{Belief, Reading};

/// A frame gets fewer second opinions than a photo: the next frame is another.
const VIEWS: usize = 2;
/// A board whose points have moved further, in pitches, may have slipped by a whole line.
const LOST: f64 = 0.4;
/// A point whose colour has changed by less than this share of the board's is as it was.
const STILL: f32 = 0.06;
/// Where each point's colour is taken: on its lines, and between them under a stone.
const PROBES: [[f64; 2]; 5] =
    [[0.0, 0.0], [0.25, 0.25], [-0.25, 0.25], [0.25, -0.25], [-0.25, -0.25]];
/// How probable it is that a stone has gone, and that one has come, while the board was out of sight.
const GONE: f64 = 0.01;
const COME: f64 = 0.05;
/// The log odds against a quarter turn of the camera. They settle a position that is symmetric.
const QUARTER_TURN: f64 = 3.0;

/// Reads frame after frame, and numbers the points the same way in each, wherever the camera goes.
#[derive(Debug, Clone)]
pub struct Follower {
    hints: Hints,
    grid: Option<Grid>,
    /// The last sure belief in each point.
    known: Vec<Belief>,
    /// The colours at the points of the last frame that was read.
    colours: Vec<Rgb>,
}

impl Follower {
    /// The corners, if given, are those of the first frame that shows the board.
    pub fn new(hints: Hints) -> Self {
        Self { hints, grid: None, known: Vec::new(), colours: Vec::new() }
    }

    /// Where the board was in the last frame that was read.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// Whether the board looks as it did in the last frame that was read. This takes next to no time.
    pub fn is_unchanged(&self, picture: &RgbImage) -> bool {
        self.grid.as_ref().is_some_and(|grid| {
            let colours = colours(picture, grid);
            let limit = STILL * colours.iter().sum::<Rgb>().max() / colours.len() as f32;
            colours.iter().zip(&self.colours).all(|(now, then)| (now - then).amax() < limit)
        })
    }

    /// Reads the board if it is about where it was, which is quick.
    pub fn track(&mut self, picture: &RgbImage) -> opencv::Result<Option<Reading>> {
        let Some(mut grid) = self.grid.clone() else { return Ok(None) };
        let mut glance = Glance::new(picture, &grid, 1);
        if (SNUG..LOST).contains(&glance.misfit())
            && let Some(moved) = search::refit(&glance, Vector2::zeros(), grid.lines())?
        {
            (glance, grid) = (Glance::new(picture, &moved, 1), moved);
        }
        let is_held = glance.misfit() < 2.0 * SNUG && glance.agreement_in_place() > AGREED;
        Ok(is_held.then(|| self.keep(picture, grid, glance.reading())))
    }

    /// Looks for the board: near where it was, and then in the whole picture.
    pub fn find(&mut self, picture: &RgbImage) -> Result<Reading, Unseen> {
        let (grid, reading) = match &self.grid {
            None => {
                let grid = search::find(picture, &self.hints)?.upright();
                (grid.clone(), Glance::new(picture, &grid, 1).reading())
            }
            Some(last) => {
                self.numbered_as_before(picture, &self.find_again(picture, last)?, last)?
            }
        };
        Ok(self.keep(picture, grid, reading))
    }

    fn find_again(&self, picture: &RgbImage, last: &Grid) -> Result<Grid, Unseen> {
        let hints = |corners| Hints { lines: Some(last.lines()), corners };
        let found =
            search::near(picture, last)?.map_or_else(|| search::find(picture, &hints(None)), Ok);
        match found {
            // A board that needed a person's corners needs them again.
            Err(unseen) if self.hints.corners.is_some() => {
                search::find(picture, &hints(Some(last.corners()))).or(Err(unseen))
            }
            found => found,
        }
    }

    /// The turn of `grid` under which the stones are most nearly where they were.
    fn numbered_as_before(
        &self,
        picture: &RgbImage,
        grid: &Grid,
        last: &Grid,
    ) -> Result<(Grid, Reading), Unseen> {
        let likelihood = |(grid, reading): &(Grid, Reading)| {
            let stones =
                reading.beliefs.iter().zip(&self.known).map(|(Belief(now), Belief(then))| {
                    let same: f64 = now.iter().zip(then).map(|(now, then)| now * then).sum();
                    (same + COME * then[0] + GONE).ln()
                });
            stones.sum::<f64>() + QUARTER_TURN * grid.axes().dot(&last.axes()) / 2.0
        };
        let upright = grid.clone().upright();
        let turns = symmetries().into_iter().take(4).map(|turn| {
            let grid = upright.turned(turn);
            (grid.clone(), Glance::new(picture, &grid, 1).reading())
        });
        let best = turns.max_by(|a, b| likelihood(a).total_cmp(&likelihood(b)));
        best.filter(|(grid, reading)| !self.is_another(grid, reading, last)).ok_or(Unseen::Another)
    }

    /// As at the next table: it lies elsewhere, and lacks most of the stones.
    fn is_another(&self, grid: &Grid, reading: &Reading, last: &Grid) -> bool {
        let [ours, theirs] = [last, grid].map(|grid| {
            let [first, _, opposite, _] = grid.corners();
            (first.lerp(&opposite, 0.5), (opposite - first).norm())
        });
        let stones = self
            .known
            .iter()
            .zip(&reading.beliefs)
            .filter(|(then, _)| then.most_probable().is_some());
        let gone = stones
            .clone()
            .filter(|(then, now)| now.sure().is_some_and(|now| now != then.most_probable()));
        (ours.0 - theirs.0).norm() > ours.1 / 2.0 && 2 * gone.count() > stones.count()
    }

    /// A quick reading gets second opinions if it is unsure of a point in plain sight.
    fn keep(&mut self, picture: &RgbImage, grid: Grid, mut reading: Reading) -> Reading {
        if reading.beliefs.iter().any(|belief| belief.is_doubtful() && *belief != Belief::UNKNOWN) {
            reading = Glance::new(picture, &grid, VIEWS).reading();
        }
        self.known.resize(reading.beliefs.len(), Belief::UNKNOWN);
        for (known, belief) in self.known.iter_mut().zip(&reading.beliefs) {
            *known = belief.sure().map_or(*known, |_| *belief);
        }
        (self.colours, self.grid) = (colours(picture, &grid), Some(grid));
        reading
    }
}

fn colours(picture: &RgbImage, grid: &Grid) -> Vec<Rgb> {
    let lines = || (0..grid.lines()).map(f64::from);
    let colour = |point: Point2<f64>| {
        let probes = PROBES
            .iter()
            .filter_map(|&way| colour_at(picture, grid.pixel(point + Vector2::from(way))));
        probes.sum::<Rgb>() / PROBES.len() as f32
    };
    lines().flat_map(|row| lines().map(move |column| colour(Point2::new(column, row)))).collect()
}
