//! The black and white checks along the picture's edges, and whatever covers them.
//!
//! A fingertip covers only a few pixels, so each frame's blur and tremor are fitted, and not merely
//! allowed for.

use image::RgbImage;
use nalgebra::{SMatrix, SVector};

use crate::change::{NOISE, SHADOW, TINT, colour, near};

/// The checks are watched up to so many pixels from the picture's edges.
pub(crate) const BAND: usize = 6;
/// In every square of that side, the brightest pixel has this many times the darkest one's level.
const CHECKED: f32 = 3.5;
/// The light may get this many times as bright as it was at the start, or as dim.
const LIGHT_RANGE: f32 = 2.0;
/// With less than this share of their first contrast, the checks are not seen at all.
const FAINTEST: f32 = 0.15;
/// The fit may be off by so many levels, if blur takes all of the contrast.
const MISFIT: f32 = 80.0;
/// It may be off by this many times as much at the very edge, where some neighbours are unseen.
const OUTERMOST: f32 = 2.0;
/// Noise and misfit now and then pass what is allowed for them, but not by this factor.
const PLAINLY: f32 = 1.5;
/// Light that falls on a black check brightens the white ones beside it, to within this factor.
const UNEVEN: f32 = 1.15;
/// What covers one in so many pixels of the band is no arm, but something before the lens.
const BLIND_ONE_IN: usize = 8;

/// A pixel and its eight neighbours.
type Patch = SVector<f32, 9>;

#[derive(Debug, Clone)]
pub(crate) struct Checks {
    /// Each pixel of the band, and its patch in the first frame, for each channel.
    band: Vec<(usize, [Patch; 3])>,
    /// The inverse of the normal equations' matrix.
    solver: SMatrix<f64, 9, 9>,
    levels: Levels,
    first: RgbImage,
}

/// What a frame shows of the checks.
pub(crate) struct Reading {
    /// The pixels that something covers, and those beside them that have plainly changed.
    pub covered: Vec<usize>,
    /// Every pixel of the band, in order.
    pub band: Vec<Lit>,
}

/// How much light a pixel has.
pub(crate) struct Lit {
    pub pixel: usize,
    /// Its share of the level that it should have; and the most that this can be, for noise and misfit.
    pub share: f32,
    pub most: f32,
}

/// The band's mean colour, and its contrast.
#[derive(Debug, Clone, Copy)]
struct Levels {
    mean: [f32; 3],
    contrast: f32,
}

impl Levels {
    fn of(frame: &RgbImage, pixels: impl ExactSizeIterator<Item = usize> + Clone) -> Self {
        let (count, colours) = (pixels.len() as f32, pixels.map(|pixel| colour(frame, pixel)));
        let mean = [0, 1, 2].map(|i| (colours.clone().map(|c| c[i]).sum::<f32>() / count).max(1.0));
        let contrast = colours.map(|c| (c[1] / mean[1] - 1.0).abs()).sum::<f32>() / count;
        Self { mean, contrast }
    }
}

impl Checks {
    /// From a sharp frame that has black and white all along its edges.
    pub fn find(frame: &RgbImage) -> Option<Self> {
        let [width, height] = [frame.width(), frame.height()].map(|side| side as usize);
        let along = |side: usize| (0..=side - BAND).step_by(2);
        let mut squares = (along(width).flat_map(|x| [(x, 0), (x, height - BAND)]))
            .chain(along(height).flat_map(|y| [(0, y), (width - BAND, y)]));
        let is_checked = |(x, y): (usize, usize)| {
            let pixels = (0..BAND * BAND).map(|i| (y + i / BAND) * width + x + i % BAND);
            let levels = pixels.map(|pixel| colour(frame, pixel).iter().sum::<f32>());
            levels.clone().fold(0.0, f32::max) > CHECKED * levels.fold(f32::MAX, f32::min).max(1.0)
        };
        squares.all(is_checked).then_some(())?;

        let pixels = (0..width * height).filter(|&pixel| is_near_edge(frame, pixel, BAND));
        let patches = |pixel| {
            [0, 1, 2].map(|i| Patch::from_iterator(round(frame, pixel, 1).map(|colour| colour[i])))
        };
        let band = Vec::from_iter(pixels.map(|pixel| (pixel, patches(pixel))));
        let greens = band.iter().map(|(_, patches)| patches[1].cast::<f64>());
        let solver = greens.map(|g| g * g.transpose()).sum::<SMatrix<_, 9, 9>>().try_inverse()?;
        let levels = Levels::of(frame, band.iter().map(|(pixel, _)| *pixel));
        Some(Self { band, solver, levels, first: frame.clone() })
    }

    /// Starts again from `frame`, if that is sharper. A fit can add blur well, but not take it away.
    pub fn sharpen(&mut self, frame: &RgbImage) {
        if self.levels_in(frame).contrast > self.levels.contrast
            && let Some(sharper) = Self::find(frame)
        {
            *self = sharper;
        }
    }

    fn levels_in(&self, frame: &RgbImage) -> Levels {
        Levels::of(frame, self.band.iter().map(|(pixel, _)| *pixel))
    }

    /// There is no answer if the checks cannot be made out.
    pub fn read(&self, frame: &RgbImage) -> Option<Reading> {
        let levels = self.levels_in(frame);
        let gains = [0, 1, 2].map(|i| levels.mean[i] / self.levels.mean[i]);
        let sharpness = levels.contrast / self.levels.contrast;
        if sharpness < FAINTEST || gains.iter().any(|gain| gain.ln().abs() > LIGHT_RANGE.ln()) {
            return None;
        }
        let seen = |pixel| [0, 1, 2].map(|i| colour(frame, pixel)[i] / gains[i]);
        let moments = self.band.iter().map(|(pixel, patch)| patch[1] * seen(*pixel)[1]);
        let kernel = (self.solver * moments.map(Patch::cast).sum::<SVector<f64, 9>>()).cast();
        let slack = NOISE + MISFIT * (1.0 - sharpness).abs();

        let (mut changed, mut covered, mut band) = (Vec::new(), Vec::new(), Vec::new());
        for &(pixel, ref patches) in &self.band {
            let slack = if is_near_edge(frame, pixel, 1) { OUTERMOST * slack } else { slack };
            let (seen, expected) = (seen(pixel), patches.map(|patch| patch.dot(&kernel).max(1.0)));
            let least = (0..3).map(|i| (seen[i] - slack) / expected[i]).fold(f32::MIN, f32::max);
            let most = (0..3).map(|i| (seen[i] + slack) / expected[i]).fold(f32::MAX, f32::min);
            let white = |frame| round(frame, pixel, 2).map(|c| c[1]).fold(1.0, f32::max);
            let is_lit = || least <= UNEVEN * white(frame) / gains[1] / white(&self.first);
            let is_covered = most < SHADOW || least > TINT * most || least > UNEVEN && !is_lit();
            let has_changed = (0..3).any(|i| (seen[i] - expected[i]).abs() > PLAINLY * slack);
            covered.extend(is_covered.then_some(pixel));
            changed.extend((is_covered || has_changed).then_some(pixel));
            band.push(Lit {
                pixel,
                share: seen[1] / expected[1],
                most: (seen[1] + slack) / expected[1],
            });
        }
        // The rest of a fingertip may lie on a check where it passes for a shadow.
        changed.retain(|&pixel| near(frame, pixel, 1).any(|i| covered.binary_search(&i).is_ok()));
        (BLIND_ONE_IN * covered.len() < band.len()).then_some(Reading { covered: changed, band })
    }
}

pub(crate) fn is_near_edge(frame: &RgbImage, pixel: usize, within: usize) -> bool {
    let [width, height] = [frame.width(), frame.height()].map(|side| side as usize);
    let is_near = |at: usize, side: usize| at < within || at + within >= side;
    is_near(pixel % width, width) || is_near(pixel / width, height)
}

/// The colours of the pixels that are [`near`].
fn round(frame: &RgbImage, pixel: usize, reach: usize) -> impl Iterator<Item = [f32; 3]> {
    near(frame, pixel, reach).map(|pixel| colour(frame, pixel))
}
