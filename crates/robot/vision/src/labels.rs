//! What each sample of a plan shows, by the colour templates.

use kibitz_board::Player;
use kibitz_reader::pixels::Rgb;
use kibitz_table::{BoardPose, Place, Table, Trays};
use nalgebra::{Vector3, Vector4};

use crate::Appearance;
use crate::glare::Glare;
use crate::plan::Plan;
use crate::templates::{DEEP_SHADE, GATE, Hsv, SHADE, Template, to_hsv};

/// How much of a square has the colour of each of the three states, and how much has none of them.
pub(crate) type Shares = Vector4<f64>;

/// The indices of [`Shares`] that are not a side's.
const GROUND: u8 = 0;
const OTHER: u8 = 3;
/// A shadow has the room's light, which may be warmer or cooler than the lamp's.
const SHADES: [Rgb; 3] =
    [Rgb::new(SHADE, SHADE, SHADE), Rgb::new(0.77, SHADE, 0.53), Rgb::new(0.53, SHADE, 0.77)];
/// A piece is lost against a ground that is within this many standard deviations of its colour.
pub(crate) const ALIKE: f32 = 2.5;
/// A square with more than this share of bare samples in its middle may be read as empty.
const LOOKS_EMPTY: f32 = 0.6;
/// Shares are taken within this many widths of a piece's middle.
const CORE: f64 = 0.45;

pub(crate) fn label_of(player: Player) -> u8 {
    1 + player.index() as u8
}

/// The samples through the middle of where a piece at `place` would be.
pub(crate) fn core(
    table: &Table,
    plan: &Plan,
    place: Place,
    board: &BoardPose,
) -> impl Iterator<Item = usize> + use<> {
    let middle = table.locate(place, board) + Vector3::z() * table.pieces.height / 2.0;
    plan.disc(plan.apparent(middle), CORE * table.pieces.width)
}

pub(crate) struct Labels {
    /// For each sample, an index of [`Shares`].
    pub labels: Vec<u8>,
    /// For each place, what glare may have done there.
    pub glares: Vec<Harm>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Harm {
    None,
    /// The colours were matched as they would be under glare.
    Veiled,
    /// A piece might look like nothing.
    WashedOut,
}

impl Labels {
    /// `ceiling` is the brightest colour that the camera can tell.
    pub fn new(
        table: &Table,
        appearance: &Appearance,
        plan: &Plan,
        board: &BoardPose,
        ceiling: Rgb,
    ) -> Self {
        let (tray, pieces) = (&Trays::new(table, board).0[0], &appearance.pieces);
        let stands_out = appearance.grounds.each_ref().map(|palette| {
            pieces.map(|piece| palette.iter().all(|ground| ground.distance(&piece.mean) > ALIKE))
        });
        let between_places = |(index, colour): (usize, &Option<Rgb>)| {
            let Some(hsv) = colour.map(to_hsv) else { return OTHER };
            let (side, distance) = nearest(pieces, &hsv);
            if distance > GATE {
                return GROUND;
            }
            let region = usize::from(!tray.covers(plan.point(index), 0.0));
            let is_piece =
                stands_out[region][side] && distance < nearest(&appearance.grounds[region], &hsv).1;
            if is_piece { 1 + side as u8 } else { GROUND }
        };
        let mut labels = Vec::from_iter(plan.colours.iter().enumerate().map(between_places));

        let at_place = |place: Place| {
            let plain = [appearance.empty(place), pieces[0], pieces[1]];
            let glare = Glare::around(table, plan, place, board, appearance.dark(place));
            let veiled =
                glare.veils().map(|veil| plain.map(|template| template.veiled(veil, ceiling)));
            let is_distinct = |[empty, x, o]: &[Template; 3]| {
                [(empty, x), (empty, o), (x, o)].iter().all(|(a, b)| a.distance(&b.mean) > ALIKE)
            };
            let (distinct, washed): (Vec<_>, Vec<_>) = veiled.partition(is_distinct);
            let templates = [&plain[..], distinct.as_flattened()].concat();
            let shaded = SHADES.map(|shade| plain.map(|template| template.shaded(shade)));
            // A deep shadow may lie on the square now, or a shadow may have lain where a colour was learned.
            let deep = plain.map(|template| template.shaded(Rgb::repeat(DEEP_SHADE)));
            let lit = [Rgb::repeat(DEEP_SHADE)]
                .iter()
                .chain(&SHADES)
                .flat_map(|shade| plain.map(|template| template.shaded(shade.map(f32::recip))))
                .collect();
            let (in_light, in_shade) = (&templates[..], shaded.as_flattened());
            // A white insert in a deep shadow would look like the arm, and a faint piece like its square.
            let kinds = match (table.is_flat(), appearance.is_faint) {
                (true, false) => vec![[in_light, in_shade, &deep].concat(), lit],
                (false, false) => vec![in_light.to_vec(), in_shade.to_vec(), lit],
                (_, true) => vec![in_light.to_vec(), in_shade.to_vec()],
            };
            let label = |colour: Hsv| {
                let mut found = kinds.iter().map(|kind| nearest(kind, &colour));
                found.find(|&(_, distance)| distance <= GATE).map(|(i, _)| i as u8 % 3)
            };
            for index in plan.disc(plan.apparent(table.locate(place, board)), table.squares.radius)
            {
                labels[index] = plan.colours[index].map(to_hsv).and_then(label).unwrap_or(OTHER);
            }
            let core = Vec::from_iter(core(table, plan, place, board));
            let bare = core.iter().filter(|&&index| labels[index] == GROUND);
            let bare = Vec::from_iter(bare.filter_map(|&index| plan.colours[index].map(to_hsv)));
            let looks_empty = bare.len() as f32 > LOOKS_EMPTY * core.len() as f32;
            if !washed.is_empty()
                || looks_empty && glare.hides_shaded_piece(&bare, plain[0], &shaded, ceiling)
            {
                Harm::WashedOut
            } else if distinct.is_empty() {
                Harm::None
            } else {
                Harm::Veiled
            }
        };
        let glares = table.places().map(at_place).collect();
        Self { labels, glares }
    }

    /// The shares among these samples.
    pub fn shares(&self, samples: impl Iterator<Item = usize>) -> Shares {
        let counts: Shares = samples.map(|index| Shares::ith(self.labels[index].into(), 1.0)).sum();
        counts / counts.sum().max(1.0)
    }
}

/// The index of the template that is nearest by Mahalanobis distance, and that distance.
#[inline]
pub(crate) fn nearest(templates: &[Template], colour: &Hsv) -> (usize, f32) {
    let distances = templates.iter().map(|template| template.distance(colour)).enumerate();
    distances.fold((0, f32::MAX), |best, next| if next.1 < best.1 { next } else { best })
}
