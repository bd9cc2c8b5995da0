//! Says which kind a board is, when both readers claim it.

use crate::patch::Patch;
use crate::pixels::median;
use crate::reader::Glance;

/// The two colours of a chequered board differ by more than this, as logarithms.
const CHEQUERED: f32 = 0.15;
/// A piece is plain when it is this probable, and it takes so many to show that a game is played in the cells.
const PLAIN: f32 = 0.9;
const FEWEST_PIECES: usize = 2;

/// Whether the emptier half of the cells come in two colours by turns, as no Go board's do.
pub(crate) fn is_chequered(cells: &Glance) -> bool {
    let usual = |parity: i32| {
        let mut spots = Vec::from_iter(cells.own().filter(|spot| spot.place.sum() % 2 == parity));
        spots.sort_by(|a, b| b.states.x.total_cmp(&a.states.x));
        let emptier = &spots[..spots.len().div_ceil(2)];
        let colours = Vec::from_iter(emptier.iter().map(|spot| Patch::new(cells, spot).colour()));
        median(&colours).unwrap_or_default()
    };
    (usual(0) - usual(1)).amax() > CHEQUERED
}

/// Bare lines are taken for a Go board's. They bound cells only if the pieces are plainer there than on the crossings.
pub(crate) fn has_cells(cells: &Glance, go: &Glance) -> bool {
    let doubt = |glance: &Glance| {
        let doubts = glance.own().map(|spot| spot.states.x.min(1.0 - spot.states.x));
        doubts.sum::<f32>() / glance.size.area() as f32
    };
    let pieces = cells.own().filter(|spot| spot.states.y + spot.states.z > PLAIN).count();
    let is_comparable = 2 * cells.size.area() > go.size.area();
    is_comparable && (is_chequered(cells) || pieces >= FEWEST_PIECES && doubt(cells) < doubt(go))
}
