//! The shadows that stones throw on the board.

use crate::light::Lighting;
use crate::stones::Stone;
use crate::{V2, coverage};

const SAMPLES_A_PITCH: f32 = 10.0;
const MARGIN: f32 = 4.0;

/// For each point of the board, how much of the ambient light and of each lamp reaches it.
pub struct Shade {
    side: usize,
    samples: Vec<[f32; 4]>,
}

impl Shade {
    /// `contact` is how dark it is right beside a stone.
    pub fn new(stones: &[Stone], lighting: &Lighting, far: V2, contact: f32) -> Self {
        let side = ((far.max() + 2.0 * MARGIN) * SAMPLES_A_PITCH) as usize;
        let mut shade = Self { side, samples: vec![[1.0; 4]; side * side] };
        for stone in stones.iter().filter(|stone| stone.centre.z >= 0.0) {
            let under = stone.centre.xy();
            shade.darken(0, under, stone.radius, 0.45, contact);
            for (index, lamp) in lighting.lamps.iter().enumerate() {
                let toward = lamp.toward(stone.centre);
                let centre = under - toward.xy() / toward.z * stone.centre.z.max(0.08);
                let softness = 0.08 + 0.5 * lamp.breadth / toward.z;
                shade.darken(index + 1, centre, stone.radius, softness, 1.0 - stone.translucency);
            }
        }
        shade
    }

    fn darken(&mut self, source: usize, centre: V2, radius: f32, softness: f32, depth: f32) {
        let reach = radius + softness / 2.0;
        let span = |middle: f32| {
            let index = |at: f32| (((at + MARGIN) * SAMPLES_A_PITCH) as usize).min(self.side - 1);
            index(middle - reach)..=index(middle + reach)
        };
        let (rows, columns) = (span(centre.y), span(centre.x));
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let point = (V2::new(x as f32, y as f32) / SAMPLES_A_PITCH).add_scalar(-MARGIN);
            self.samples[y * self.side + x][source] *=
                1.0 - depth * coverage(radius - (point - centre).norm(), softness);
        }
    }

    #[inline]
    pub fn at(&self, point: V2) -> [f32; 4] {
        let limit = self.side as f32 - 1.001;
        let place = (point.add_scalar(MARGIN) * SAMPLES_A_PITCH).map(|at| at.clamp(0.0, limit));
        let (x, y) = (place.x as usize, place.y as usize);
        let mix = |a: [f32; 4], b: [f32; 4], share: f32| {
            std::array::from_fn(|source| a[source] + (b[source] - a[source]) * share)
        };
        let row = |y: usize| {
            let first = y * self.side + x;
            mix(self.samples[first], self.samples[first + 1], place.x - x as f32)
        };
        mix(row(y), row(y + 1), place.y - y as f32)
    }
}
