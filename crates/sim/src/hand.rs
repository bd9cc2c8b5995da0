//! When fingers catch a piece. To the fingers every piece is an upright cylinder.

use kibitz_table::Pieces;
use nalgebra::Point3;

/// Metres by which a fingertip may overlap a piece's edge and still slide down beside it.
const CHAMFER: f64 = 0.001;
/// Fingers that close further off a piece's middle than this share of its width push it out.
const OFF_CENTRE: f64 = 0.25;

/// Whether fingers that close from `tips` catch the piece that stands on `base`.
pub(crate) fn catches(tips: [Point3<f64>; 2], base: Point3<f64>, pieces: &Pieces) -> bool {
    let (span, to_piece) = ((tips[1] - tips[0]).xy(), (base - tips[0]).xy());
    let (along, across) = (to_piece.dot(&span) / span.norm(), to_piece.perp(&span) / span.norm());
    let margin = pieces.width / 2.0 - CHAMFER;
    (margin..=span.norm() - margin).contains(&along)
        && across.abs() <= pieces.width * OFF_CENTRE
        && tips.iter().all(|tip| (0.0..pieces.height).contains(&(tip.z - base.z)))
}
