//! How much glare a square has, as the dark around it shows.

use kibitz_reader::pixels::{Rgb, quantile};
use kibitz_table::{BoardPose, Place, Table};

use crate::labels::{ALIKE, nearest};
use crate::plan::Plan;
use crate::templates::{GATE, Hsv, Template};

/// Glare is measured on a circle of this many times a square's radius, as what is added to the dark.
const RING: f64 = 1.12;
/// The darker part of that circle, as a quantile of its light. A square's middle may have `GLARE_PEAK` times its glare.
const DARKER: f32 = 0.25;
const GLARE_PEAK: f32 = 3.0;
/// The same for its brighter part, which still shows the glare when a shadow crosses the circle.
const BRIGHTER: f32 = 0.6;
const GLARE_PEAK_BESIDE_SHADOW: f32 = 2.0;
/// Less glare than this share of white changes no colour much.
const FAINT: f32 = 0.06;
/// Templates are made for this many strengths of glare.
const VEILS: u8 = 4;
/// The share of the light that a shadow leaves.
const LIGHT_IN_SHADOW: f32 = 0.42;
/// One template explains a colour better than another if it is nearer by so many standard deviations.
const CLEARLY: f32 = 0.5;
/// Any piece fills more than this share of its middle.
const PALE: f32 = 0.3;

/// The light in the darker part of the circle around `place`.
pub(crate) fn darkness(table: &Table, plan: &Plan, place: Place, board: &BoardPose) -> Option<f32> {
    quantile(light_around(table, plan, place, board), DARKER)
}

fn light_around(
    table: &Table,
    plan: &Plan,
    place: Place,
    board: &BoardPose,
) -> impl Iterator<Item = f32> {
    let ring = plan.ring(plan.apparent(table.locate(place, board)), RING * table.squares.radius);
    ring.map(|colour| colour.min().powi(2))
}

/// The strengths of glare to try in a square that has at most `peak`.
fn veils(peak: f32) -> impl Iterator<Item = f32> {
    let count = if peak > FAINT { VEILS } else { 0 };
    (1..=count).map(move |n| peak * f32::from(n) / f32::from(VEILS))
}

/// The light on the circle around one square.
pub(crate) struct Glare {
    darker: f32,
    brighter: f32,
    /// What it is with no glare and no shadow.
    usual: f32,
}

impl Glare {
    pub fn around(table: &Table, plan: &Plan, place: Place, board: &BoardPose, usual: f32) -> Self {
        let [darker, brighter] = [DARKER, BRIGHTER]
            .map(|share| quantile(light_around(table, plan, place, board), share).unwrap_or(0.0));
        Self { darker, brighter, usual }
    }

    /// The strengths that it may have in the square's middle.
    pub fn veils(&self) -> impl Iterator<Item = f32> {
        let beside_shadow = GLARE_PEAK_BESIDE_SHADOW * (self.brighter - self.usual);
        veils((GLARE_PEAK * (self.darker - self.usual)).max(beside_shadow))
    }

    /// Whether many `colours` of a square that looks empty are better explained by a piece in a shadow, which glare has
    /// paled. `shaded` has the templates of the empty square and both pieces, in each kind of shadow.
    pub fn hides_shaded_piece(
        &self,
        colours: &[Hsv],
        empty: Template,
        shaded: &[[Template; 3]],
        ceiling: Rgb,
    ) -> bool {
        let (mut empties, mut pale) = (vec![empty], Vec::new());
        empties.extend(shaded.iter().map(|[empty, ..]| empty));
        // A shadow darkens the circle, and so hides as much glare.
        for veil in veils(GLARE_PEAK * (self.darker - self.usual * LIGHT_IN_SHADOW)) {
            for templates in shaded {
                let [empty, pieces @ ..] = templates.map(|template| template.veiled(veil, ceiling));
                empties.push(empty);
                pale.extend(pieces);
            }
        }
        pale.retain(|piece| nearest(&empties, &piece.mean).1 <= GATE);
        if pale.is_empty() {
            return false;
        }
        let is_pale = |colour: &&Hsv| {
            nearest(&pale, colour).1 < (nearest(&empties, colour).1 - CLEARLY).min(ALIKE)
        };
        colours.iter().filter(is_pale).count() as f32 > PALE * colours.len() as f32
    }
}
