//! Keeps hold of one board through a recording.

use image::RgbImage;
use nalgebra::{Point2, Vector2};

use crate::familiarity::{Familiarity, Glimpse};
use crate::fit::{SNUG, refit};
use crate::grid::{Grid, place_of, symmetries};
use crate::pixels::{Rgb, colour_at};
use crate::reader::{Extent, Glance, Spot};
use crate::search::{self, AGREED};
use crate::{Belief, Hints, Kind, Reading, Unseen, diagram, locate};

/// A frame gets fewer second opinions than a photo: the next frame is another.
const GO_VIEWS: usize = 2;
const CELL_VIEWS: usize = 4;
/// A board whose points have moved further, in pitches, may have slipped by a whole line.
const LOST: f64 = 0.4;
/// A point whose colour has changed by less than this share of the board's is as it was.
const STILL: f32 = 0.06;
/// Between two frames so many cells may change, or one in sixteen, before the board is looked for again.
const FEW_CHANGES: usize = 2;
/// Where each point's colour is taken: on it, and round it under a piece.
const PROBES: [[f64; 2]; 5] =
    [[0.0, 0.0], [0.25, 0.25], [-0.25, 0.25], [0.25, -0.25], [-0.25, -0.25]];
/// How probable it is that a piece has gone, and that one has come, while the board was out of sight.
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
    familiarity: Familiarity,
}

impl Follower {
    /// The corners, if given, are those of the first frame that shows the board.
    pub fn new(hints: Hints) -> Self {
        Self {
            hints,
            grid: None,
            known: Vec::new(),
            colours: Vec::new(),
            familiarity: Familiarity::default(),
        }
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

    /// What a frame shows, by all that the frames so far have taught of this board and its pieces.
    pub fn read(&self, glimpse: &Glimpse) -> Reading {
        self.familiarity.read(glimpse)
    }

    /// Row by row, the outline and the colour of each piece on a board of cells, as numbers within about 1.
    pub fn looks(&self, glimpse: &Glimpse) -> Vec<Option<[f32; 12]>> {
        self.familiarity.looks(glimpse)
    }

    /// Takes in the board if it is about where it was, which is quick.
    pub fn track(&mut self, picture: &RgbImage) -> Option<Glimpse> {
        let mut grid = self.grid.clone()?;
        let mut glance = Glance::new(picture, &grid, 1);
        if (SNUG..LOST).contains(&glance.misfit())
            && let Some(moved) = refit(&grid, &glance)
        {
            (glance, grid) = (Glance::new(picture, &moved, 1), moved);
        }
        let is_in_place = glance.agreement_in_place(self.extent(&grid)) > AGREED
            || grid.kind() == Kind::Cells && glance.is_in_place();
        let is_held = glance.misfit() < 2.0 * SNUG && is_in_place;
        let is_held = is_held && !self.may_have_slipped(&glance, &grid);
        is_held.then(|| self.keep(picture, grid, glance))
    }

    /// Looks for the board: near where it was, and then in the whole picture.
    pub fn find(&mut self, picture: &RgbImage) -> Result<Glimpse, Unseen> {
        let (grid, glance) = match &self.grid {
            None => {
                let grid = locate(picture, &self.hints)?;
                (grid.clone(), Glance::new(picture, &grid, 1))
            }
            Some(last) => {
                self.numbered_as_before(picture, &self.find_again(picture, last)?, last)?
            }
        };
        Ok(self.keep(picture, grid, glance))
    }

    /// Cells that have slipped by whole lines fit as well as ever, but then many pieces seem to have moved.
    fn may_have_slipped(&self, glance: &Glance, grid: &Grid) -> bool {
        let is_changed = |(spot, known): &(&Spot, &Belief)| match (spot.belief(), known.sure()) {
            (now, Some(then)) if !now.is_doubtful() => {
                now.most_probable().is_some() != then.is_some()
            }
            (_, then) => then.is_some() && !spot.is_in_picture,
        };
        let changes = glance.own().zip(&self.known).filter(is_changed).count();
        grid.kind() == Kind::Cells && changes > FEW_CHANGES.max(grid.size().area() / 16)
    }

    fn extent(&self, grid: &Grid) -> Extent {
        let hints = Hints { size: Some(grid.size()), ..self.hints };
        search::wanted(&hints, grid.kind()).map_or(Extent::Whole, |wanted| wanted.extent)
    }

    fn find_again(&self, picture: &RgbImage, last: &Grid) -> Result<Grid, Unseen> {
        let hints = |corners| Hints { kind: Some(last.kind()), size: Some(last.size()), corners };
        let near = || search::near(picture, last, self.extent(last)).ok_or(Unseen::NoBoard);
        let anywhere = || search::find(picture, &hints(None));
        // The finder is quick on cells, and is not swayed by where they were.
        let found = match last.kind() {
            Kind::Go => near().or_else(|_| anywhere()),
            Kind::Cells => anywhere().or_else(|unseen| near().or(Err(unseen))),
        };
        match found {
            // A board that needed a person's corners needs them again.
            Err(unseen) if self.hints.corners.is_some() => {
                search::find(picture, &hints(Some(last.corners()))).or(Err(unseen))
            }
            found => found,
        }
    }

    /// The turn of `grid` under which the pieces are most nearly where they were.
    fn numbered_as_before(
        &self,
        picture: &RgbImage,
        grid: &Grid,
        last: &Grid,
    ) -> Result<(Grid, Glance), Unseen> {
        // After a new game has been set up, no turn fits, and the one that happens to fit least badly means nothing.
        let count = self.known.iter().filter(|known| known.most_probable().is_some()).count();
        let unrelated = match grid.kind() {
            Kind::Go => f64::MIN,
            Kind::Cells => GONE.ln() * (count as f64 / 3.0).max(2.0),
        };
        let likelihood = |(grid, _, reading): &(Grid, Glance, Reading)| {
            let pieces =
                reading.beliefs.iter().zip(&self.known).map(|(Belief(now), Belief(then))| {
                    let same: f64 = now.iter().zip(then).map(|(now, then)| now * then).sum();
                    (same + COME * then[0] + GONE).ln()
                });
            pieces.sum::<f64>().max(unrelated) + QUARTER_TURN * grid.axes().dot(&last.axes()) / 2.0
        };
        let upright = grid.clone().upright(None);
        let turns = symmetries().into_iter().take(4).map(|turn| upright.turned(turn));
        let turns = turns.filter(|grid| grid.size() == last.size()).map(|grid| {
            let glance = Glance::new(picture, &grid, 1);
            let reading = self.read(&Glimpse::new(&glance, grid.kind()));
            (grid, glance, reading)
        });
        match turns.max_by(|a, b| likelihood(a).total_cmp(&likelihood(b))) {
            Some((grid, glance, reading)) if !self.is_another(&grid, &reading, last) => {
                Ok((grid, glance))
            }
            _ => Err(Unseen::Another),
        }
    }

    /// As at the next table: it lies elsewhere, and lacks most of the pieces.
    fn is_another(&self, grid: &Grid, reading: &Reading, last: &Grid) -> bool {
        let [ours, theirs] = [last, grid].map(|grid| {
            let [first, _, opposite, _] = grid.corners();
            (first.lerp(&opposite, 0.5), (opposite - first).norm())
        });
        let pieces = self
            .known
            .iter()
            .zip(&reading.beliefs)
            .filter(|(then, _)| then.most_probable().is_some());
        let gone = pieces
            .clone()
            .filter(|(then, now)| now.sure().is_some_and(|now| now != then.most_probable()));
        (ours.0 - theirs.0).norm() > ours.1 / 2.0 && 2 * gone.count() > pieces.count()
    }

    /// A quick reading gets second opinions if it is unsure of a point in plain sight.
    fn keep(&mut self, picture: &RgbImage, grid: Grid, mut glance: Glance) -> Glimpse {
        let mut beliefs =
            glance.reading().beliefs.into_iter().filter(|belief| *belief != Belief::UNKNOWN);
        let views = match grid.kind() {
            Kind::Go => beliefs.any(|belief| belief.is_doubtful()).then_some(GO_VIEWS),
            Kind::Cells => beliefs.any(|belief| belief.sure().is_none()).then_some(CELL_VIEWS),
        };
        if let Some(views) = views {
            glance = Glance::new(picture, &grid, views);
        }
        let glimpse = diagram::read(picture, &grid)
            .map_or_else(|| Glimpse::new(&glance, grid.kind()), Glimpse::from);
        self.familiarity.learn(&glimpse);
        let reading = self.read(&glimpse);
        self.known.resize(reading.beliefs.len(), Belief::UNKNOWN);
        for (known, belief) in self.known.iter_mut().zip(&reading.beliefs) {
            *known = belief.sure().map_or(*known, |_| *belief);
        }
        (self.colours, self.grid) = (colours(picture, &grid), Some(grid));
        glimpse
    }
}

fn colours(picture: &RgbImage, grid: &Grid) -> Vec<Rgb> {
    // A stone covers its point, but a pen's mark or a piece's rim may be anywhere in a cell.
    let parts: &[f64] = if grid.kind() == Kind::Go { &[0.0] } else { &[-0.3, 0.0, 0.3] };
    let colour = |point: Point2<f64>| {
        let probes = PROBES.iter().map(|&way| point + Vector2::from(way) / parts.len() as f64);
        probes.filter_map(|probe| colour_at(picture, grid.pixel(probe))).sum::<Rgb>()
            / PROBES.len() as f32
    };
    let ways =
        || parts.iter().flat_map(|&down| parts.iter().map(move |&right| Vector2::new(right, down)));
    let points = grid.size().squares().map(place_of);
    points.flat_map(|point| ways().map(move |way| colour(point + way))).collect()
}
