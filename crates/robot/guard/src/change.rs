//! Which pixels have changed by more than light, a shadow or blur could change them.

use image::RgbImage;

/// A shadow leaves at least this share of a pixel's level.
pub(crate) const SHADOW: f32 = 0.45;
/// It has the room's light, so one channel may keep up to this many times what another keeps.
pub(crate) const TINT: f32 = 1.4;
/// Levels, of 255, that noise and a lens's flare may add or take.
pub(crate) const NOISE: f32 = 12.0;
/// One pixel in so many is enough to measure the light.
const LIGHT_STRIDE: usize = 61;

pub(crate) fn colour(picture: &RgbImage, pixel: usize) -> [f32; 3] {
    picture.as_chunks::<3>().0[pixel].map(f32::from)
}

/// The pixels up to `reach` rows and columns from `pixel`. The picture's edge repeats.
pub(crate) fn near(frame: &RgbImage, pixel: usize, reach: usize) -> impl Iterator<Item = usize> {
    let [width, height] = [frame.width(), frame.height()].map(|side| side as usize);
    let span = move |at: usize, side: usize| {
        (at..=at + 2 * reach).map(move |i| i.saturating_sub(reach).min(side - 1))
    };
    span(pixel / width, height)
        .flat_map(move |y| span(pixel % width, width).map(move |x| y * width + x))
}

/// An earlier picture and a later one, of one size.
pub(crate) struct Pair<'a> {
    before: &'a RgbImage,
    now: &'a RgbImage,
    /// For each channel, how many times as bright the later one is, for the most part.
    gains: [f32; 3],
}

impl<'a> Pair<'a> {
    pub fn new(before: &'a RgbImage, now: &'a RgbImage) -> Self {
        let gains = [0, 1, 2].map(|channel| {
            let level = |picture: &RgbImage| {
                let levels = picture.iter().skip(channel).step_by(3 * LIGHT_STRIDE);
                levels.map(|&level| f32::from(level)).sum::<f32>().max(1.0)
            };
            level(now) / level(before)
        });
        Self { before, now, gains }
    }

    /// Whether the later picture has there what the earlier has not, there or next to it, in any
    /// shadow.
    #[inline]
    pub fn differs(&self, pixel: usize) -> bool {
        let now = colour(self.now, pixel);
        let now = [0, 1, 2].map(|channel| now[channel] / self.gains[channel]);
        !is_in_other_light(now, [colour(self.before, pixel); 2]) && {
            let neighbours = near(self.before, pixel, 1);
            let range = neighbours.fold([[255.0_f32; 3], [0.0; 3]], |[low, high], other| {
                let other = colour(self.before, other);
                [[0, 1, 2].map(|i| low[i].min(other[i])), [0, 1, 2].map(|i| high[i].max(other[i]))]
            });
            !is_in_other_light(now, range)
        }
    }
}

/// Whether `now` could be a colour from `low` to `high` that has gone into shadow or come out of it.
#[inline]
fn is_in_other_light(now: [f32; 3], [low, high]: [[f32; 3]; 2]) -> bool {
    let least = [0, 1, 2].map(|i| (now[i] - NOISE) / (high[i] + NOISE / 2.0));
    let most = [0, 1, 2].map(|i| (now[i] + NOISE) / (low[i] - NOISE / 2.0).max(1.0));
    let (least, most) = (least[0].max(least[1]).max(least[2]), most[0].min(most[1]).min(most[2]));
    most >= SHADOW && least <= SHADOW.recip() && least <= TINT * most
}
