//! Tells the kinds of one colour apart, by the white emblems on their tops.
//!
//! A top is sampled on rings, so that turning the piece only shifts each ring. Each sample says how
//! much of the piece's own colour it has lost. A shadow darkens a colour and leaves that as it is.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use kibitz_board::Piece;
use kibitz_reader::pixels::{Rgb, quantile};
use kibitz_table::{Sighting, Table};
use nalgebra::{Point2, Point3, Vector2};
use serde::{Deserialize, Serialize};

use crate::sight::Sight;
use crate::templates::to_hsv;

/// The rings' radii, in radii of the piece, and the samples on each.
const RINGS: [f64; 5] = [0.06, 0.19, 0.32, 0.45, 0.58];
const RAYS: usize = 32;
/// The piece's own colour is taken on a ring between the emblem and the edge.
const RIM: f64 = 0.8;
/// With less saturation than this, as under glare, an emblem would not show.
const LEAST_SATURATION: f32 = 0.2;
/// Every emblem covers the samples above this quantile. If they are less white than `FAINTEST`, there is none.
const PEAK: f32 = 0.93;
const FAINTEST: f32 = 0.33;
/// A top with more white than this share is centred on its white, which is more exact than its outline.
const MARKED: f32 = 0.08;
/// A kind is sure if its face differs by no more than this, and by at most this share of the next kind's difference.
const MOST_DIFFERENCE: f32 = 0.25;
const CLEAR_LEAD: f32 = 0.7;
/// A kind's face is the mean of up to so many of its pieces.
const EXAMPLES: usize = 6;

static WAYS: LazyLock<[Vector2<f64>; RAYS]> = LazyLock::new(|| {
    std::array::from_fn(|ray| {
        let (sine, cosine) = (TAU * ray as f64 / RAYS as f64).sin_cos();
        Vector2::new(cosine, sine)
    })
});

/// How white a top is along each ring, from 0 to 1.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Face([[f32; RAYS]; RINGS.len()]);

impl Face {
    /// That of the piece on `spot`, if it is in the picture and has some colour.
    fn at(table: &Table, sight: &Sight, spot: Point3<f64>) -> Option<Self> {
        let (radius, top) = (table.pieces.width / 2.0, spot.z + table.pieces.height);
        let ring = |centre: Point2<f64>, radii: f64| -> Option<Vec<Rgb>> {
            WAYS.iter().map(|way| sight.colour_of(centre + way * radii * radius, top)).collect()
        };
        let rim = Vec::from_iter(ring(spot.xy(), RIM)?.into_iter().map(|own| to_hsv(own).xy()));
        let hue = rim.iter().sum::<Vector2<f32>>().try_normalize(0.0)?;
        // The rim's paler part is blurred with the emblem or the insert.
        let saturation = quantile(rim.iter().map(|chroma| chroma.dot(&hue)), 0.75)?;
        let around = |centre| {
            let mut face = Self([[0.0; RAYS]; RINGS.len()]);
            for (whites, radii) in face.0.iter_mut().zip(RINGS) {
                for (white, colour) in whites.iter_mut().zip(ring(centre, radii)?) {
                    *white = (1.0 - to_hsv(colour).xy().dot(&hue) / saturation).clamp(0.0, 1.0);
                }
            }
            Some(face.stretched())
        };
        let rough = around(spot.xy()).filter(|_| saturation >= LEAST_SATURATION)?;
        match rough.centroid() {
            Some(offset) => around(spot.xy() + offset * radius),
            None => Some(rough),
        }
    }

    /// With its emblem quite white. Blur pales one, and so does a shadow of the piece's own hue.
    fn stretched(self) -> Self {
        let peak =
            quantile(self.0.as_flattened().iter().copied(), PEAK).filter(|&own| own > FAINTEST);
        Self(self.0.map(|ring| ring.map(|white| (white / peak.unwrap_or(1.0)).min(1.0))))
    }

    /// The middle of its white, in radii, if it has an emblem.
    fn centroid(&self) -> Option<Vector2<f64>> {
        let (mut moment, mut mass) = (Vector2::zeros(), 0.0);
        for (whites, radii) in self.0.iter().zip(RINGS) {
            for (&white, way) in whites.iter().zip(&*WAYS) {
                // A ring stands for an area that grows with its radius.
                let weight = f64::from(white) * radii;
                (moment, mass) = (moment + way * radii * weight, mass + weight);
            }
        }
        let area = RINGS.iter().sum::<f64>() * RAYS as f64;
        (mass / area > MARKED.into()).then(|| moment / mass)
    }

    fn turned(&self, rays: usize) -> Self {
        Self(self.0.map(|mut ring| {
            ring.rotate_left(rays);
            ring
        }))
    }

    /// The least root mean square difference from `other`, and by how many rays this is then turned.
    fn difference(&self, other: &Self) -> (f32, usize) {
        let at = |rays| {
            let rings = self.turned(rays).0.into_iter().zip(&other.0);
            let squares = rings.map(|(ours, theirs)| {
                ours.iter().zip(theirs).map(|(a, b)| (a - b) * (a - b)).sum::<f32>()
            });
            ((squares.sum::<f32>() / (RAYS * RINGS.len()) as f32).sqrt(), rays)
        };
        (0..RAYS)
            .map(at)
            .fold((f32::MAX, 0), |best, next| if next.0 < best.0 { next } else { best })
    }

    /// The mean of some faces, each turned to match the first.
    fn mean(all: &[Self]) -> Option<Self> {
        let (first, mut mean) = (all.first()?, Self([[0.0; RAYS]; RINGS.len()]));
        for face in all.iter().map(|face| face.turned(face.difference(first).1)) {
            let pairs = mean.0.as_flattened_mut().iter_mut().zip(face.0.as_flattened());
            pairs.for_each(|(sum, white)| *sum += white / all.len() as f32);
        }
        Some(mean)
    }
}

/// The face of each of [`Table::kinds`], on a table that has kinds.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Faces(Vec<Face>);

impl Faces {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Learns from the `pieces` that were found in the full caches. It fails unless it then knows
    /// each of them for what its square is to hold.
    pub fn learn(table: &Table, sight: &Sight, pieces: &[Sighting]) -> Option<Self> {
        let pose = table.nominal_board_pose();
        let examples = |kind: Piece| {
            let on = move |place| {
                let centre = table.locate(place, &pose);
                pieces.iter().find(|own| (own.spot - centre).xy().norm() < table.squares.radius)
            };
            table.cache_for(kind).filter_map(on)
        };
        let face = |kind| {
            let own = examples(kind).filter_map(|seen| Face::at(table, sight, seen.spot));
            Face::mean(&Vec::from_iter(own.take(EXAMPLES)))
        };
        let faces = Self(table.kinds().into_iter().map(face).collect::<Option<_>>()?);
        let is_known = |kind: Piece| {
            let read = examples(kind).map(|seen| faces.read(table, sight, seen));
            let (sure, unsure): (Vec<_>, Vec<_>) = read.partition(|read| read.is_sure);
            sure.len() > unsure.len() && sure.iter().all(|read| read.kind == kind)
        };
        table.kinds().into_iter().all(is_known).then_some(faces)
    }

    /// The kind of `seen`, of which only the colour is known.
    pub fn read(&self, table: &Table, sight: &Sight, seen: &Sighting) -> Recognised {
        let colour = table.colour_of(seen.piece);
        let rivals = table.kinds().into_iter().zip(&self.0);
        let rivals = Vec::from_iter(rivals.filter(|&(kind, _)| table.colour_of(kind) == colour));
        let first = rivals.first().map_or(seen.piece, |&(kind, _)| kind);
        let Some(face) = (rivals.len() > 1).then(|| Face::at(table, sight, seen.spot)).flatten()
        else {
            return Recognised { kind: first, is_sure: rivals.len() <= 1 };
        };
        let mut ranked = Vec::from_iter(rivals.iter().map(|own| (face.difference(own.1).0, own.0)));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((best, kind), (next, _)) = (ranked[0], ranked[1]);
        Recognised { kind, is_sure: best <= MOST_DIFFERENCE && best <= CLEAR_LEAD * next }
    }
}

/// The likeliest kind of a piece.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Recognised {
    pub kind: Piece,
    pub is_sure: bool,
}
