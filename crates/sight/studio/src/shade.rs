//! The shadows that pieces throw on the board.

use crate::light::Lighting;
use crate::{V2, coverage};

const SAMPLES_A_PITCH: f32 = 10.0;
const MARGIN: f32 = 4.0;

/// For each point of the board, how much of the ambient light and of each lamp reaches it.
pub struct Shade {
    side: usize,
    samples: Vec<[f32; 4]>,
}

/// A piece, as far as its shadow goes.
pub struct Caster {
    pub foot: V2,
    /// The lowest and the highest level that throws a shadow.
    pub heights: [f32; 2],
    /// At even steps between them.
    pub radii: [f32; 8],
    pub opacity: f32,
}

impl Shade {
    /// `contact` is how dark it is right beside a piece.
    pub fn new(casters: &[Caster], lighting: &Lighting, far: V2, contact: f32) -> Self {
        let side = ((far.max() + 2.0 * MARGIN) * SAMPLES_A_PITCH) as usize;
        let mut shade = Self { side, samples: vec![[1.0; 4]; side * side] };
        for Caster { foot, heights, radii, opacity } in casters {
            let softness = 0.45 * (radii[0] / 0.35).powi(2).min(1.0);
            shade.darken(0, [*foot; 2], &[radii[0]; _], [softness; 2], contact);
            for (index, lamp) in lighting.lamps.iter().enumerate() {
                let toward = lamp.toward(foot.push(heights[0]));
                let ends = heights.map(|height| foot - toward.xy() / toward.z * height);
                let softness = heights
                    .map(|height| 0.08 + 0.5 * (height * 2.0).max(1.0) * lamp.breadth / toward.z);
                shade.darken(index + 1, ends, radii, softness, *opacity);
            }
        }
        shade
    }

    /// A streak between two `ends`, whose radius and softness change along it.
    fn darken(
        &mut self,
        source: usize,
        ends: [V2; 2],
        radii: &[f32; 8],
        soft: [f32; 2],
        depth: f32,
    ) {
        let reach = radii.iter().copied().fold(0.0, f32::max) + soft[1] / 2.0;
        let (low, high, along) = (ends[0].inf(&ends[1]), ends[0].sup(&ends[1]), ends[1] - ends[0]);
        let index = |at: f32| (((at + MARGIN) * SAMPLES_A_PITCH) as usize).min(self.side - 1);
        let [columns, rows] = [0, 1].map(|way| index(low[way] - reach)..=index(high[way] + reach));
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let offset =
                (V2::new(x as f32, y as f32) / SAMPLES_A_PITCH).add_scalar(-MARGIN) - ends[0];
            let share = (offset.dot(&along) / along.norm_squared().max(1e-6)).clamp(0.0, 1.0);
            let inside = radii[(share * 7.0).round() as usize] - (offset - along * share).norm();
            self.samples[y * self.side + x][source] *=
                1.0 - depth * coverage(inside, soft[0] + (soft[1] - soft[0]) * share);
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
