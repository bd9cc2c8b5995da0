//! The colours of one cell, and what can be told from them once there are examples.

use nalgebra::{SMatrix, SVector, Vector2, Vector3};

use crate::Kind;
use crate::network::Network;
use crate::plan::MARGIN;
use crate::reader::{Glance, Spot};

/// A patch has so many blocks each way.
const BLOCKS: usize = 5;
/// The light changes from cell to cell, so a patch keeps only this share of its mean colour.
const MEAN_WEIGHT: f32 = 0.35;
/// Hues differ less than shades do, and count so many times as much.
const CHROMA_WEIGHT: f32 = 2.5;
/// The penalty of the ridge regression, for each example.
const RIDGE: f32 = 0.1;
/// Each side must have given so many examples.
const FEWEST: usize = 2;

/// The logarithms of the colours of a cell's middle, block by block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Patch(SMatrix<f32, 3, { BLOCKS * BLOCKS }>);

/// A patch's colours from its darkest fifth to its lightest, wherever in the cell they are, and then a 1.
type Shades = SVector<f32, { 3 * BLOCKS + 1 }>;

impl Patch {
    pub fn new(glance: &Glance, spot: &Spot) -> Self {
        let pitch = Network::reader(Kind::Cells).stride();
        let block = pitch / (BLOCKS + 1);
        let [left, top] = [spot.place.x, spot.place.y]
            .map(|at| (at as usize + MARGIN) * pitch - block * BLOCKS / 2);
        let mut sums = SMatrix::<f32, 3, { BLOCKS * BLOCKS }>::zeros();
        for (x, y) in (0..block * BLOCKS).flat_map(|y| (0..block * BLOCKS).map(move |x| (x, y))) {
            let mut sum = sums.column_mut(y / block * BLOCKS + x / block);
            sum += glance.plan.values.column((top + y) * glance.plan.width + left + x);
        }
        Self::with_mean(sums / (block * block) as f32, MEAN_WEIGHT)
    }

    fn with_mean(mut colours: SMatrix<f32, 3, { BLOCKS * BLOCKS }>, factor: f32) -> Self {
        let change = colours.column_mean() * (factor - 1.0);
        colours.column_iter_mut().for_each(|mut colour| colour += change);
        Self(colours)
    }

    /// The root mean square difference from the nearest of `others`.
    pub fn distance<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Option<f32> {
        let squares = others.map(|other| (other.0 - self.0).norm_squared()).reduce(f32::min)?;
        Some((squares / self.0.len() as f32).sqrt())
    }

    /// The mean of its blocks.
    pub fn colour(&self) -> Vector3<f32> {
        self.0.column_mean() / MEAN_WEIGHT
    }

    /// Each channel's logarithm in the middle of the cell, less the mean of the three.
    pub fn hue(&self) -> Vector3<f32> {
        let (whole, middle) = (Self::with_mean(self.0, 1.0 / MEAN_WEIGHT).0, BLOCKS * BLOCKS / 2);
        let blocks = [middle - BLOCKS, middle - 1, middle, middle + 1, middle + BLOCKS];
        let colour =
            blocks.iter().map(|&block| whole.column(block).into_owned()).sum::<Vector3<f32>>()
                / blocks.len() as f32;
        colour.add_scalar(-colour.mean())
    }

    /// How the piece on it looks, beside an `empty` cell: how much of each ninth it covers, and its colour.
    pub fn look(&self, empty: &Self) -> [f32; 12] {
        let [own, bare] = [self, empty].map(|patch| Self::with_mean(patch.0, 1.0 / MEAN_WEIGHT).0);
        let changes = (own - bare).map(f32::abs).row_sum();
        let cover = changes / changes.max().max(f32::EPSILON);
        let weights = cover.map(|share| share.powi(4));
        let colour = own * weights.transpose() / weights.sum().max(f32::EPSILON);
        let band = |third: usize| [0..2, 1..4, 3..5][third].clone();
        std::array::from_fn(|at| match at.checked_sub(9) {
            None => {
                let blocks = Vec::from_iter(
                    band(at / 3).flat_map(|row| band(at % 3).map(move |col| row * BLOCKS + col)),
                );
                blocks.iter().map(|&block| cover[block]).sum::<f32>() / blocks.len() as f32
            }
            Some(0) => colour.mean() / 3.0,
            Some(channel) => colour[2 * channel - 2] - colour.mean(),
        })
    }

    fn shades(&self) -> Shades {
        let whole = Self::with_mean(self.0, 1.0 / MEAN_WEIGHT).0;
        let mut colours = Vec::<Vector3<f32>>::from_iter(whole.column_iter().map(Into::into));
        colours.sort_by(|a, b| a.sum().total_cmp(&b.sum()));
        let mut shades = Shades::repeat(1.0);
        for (index, fifth) in colours.chunks(BLOCKS).enumerate() {
            let mean = fifth.iter().sum::<Vector3<f32>>() / BLOCKS as f32;
            let vivid = (mean.add_scalar(-mean.mean()) * CHROMA_WEIGHT).add_scalar(mean.mean());
            shades.fixed_rows_mut::<3>(3 * index).copy_from(&vivid);
        }
        shades
    }
}

/// Tells the sides by their colours, on squares of one colour.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ColourRule(Shades);

/// The sums of a ridge regression from patches to their sides.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    squares: SMatrix<f32, { 3 * BLOCKS + 1 }, { 3 * BLOCKS + 1 }>,
    products: Shades,
    /// Of x and of o.
    counts: Vector2<usize>,
}

impl Tally {
    /// Each patch has a number from 1 for x to -1 for o.
    pub fn of<'a>(examples: impl Iterator<Item = (&'a Patch, f32)>) -> Self {
        let mut tally = Self::default();
        for (patch, side) in examples {
            let shades = patch.shades();
            tally.squares += shades * shades.transpose();
            tally.products += shades * side;
            tally.counts[usize::from(side < 0.0)] += 1;
        }
        tally
    }

    pub fn with(self, other: &Self) -> Self {
        Self {
            squares: self.squares + other.squares,
            products: self.products + other.products,
            counts: self.counts + other.counts,
        }
    }

    /// The rule that fits the examples other than its `part`.
    pub fn rule_without(&self, part: &Self) -> Option<ColourRule> {
        let counts = Some(self.counts - part.counts).filter(|counts| counts.min() >= FEWEST)?;
        let mut penalties = Shades::repeat(RIDGE * counts.sum() as f32);
        penalties[3 * BLOCKS] = 0.0;
        let factors =
            (self.squares - part.squares + SMatrix::from_diagonal(&penalties)).cholesky()?;
        Some(ColourRule(factors.solve(&(self.products - part.products))))
    }
}

impl ColourRule {
    /// About 1 for x, and -1 for o.
    pub fn side(&self, patch: &Patch) -> f32 {
        self.0.dot(&patch.shades())
    }
}
