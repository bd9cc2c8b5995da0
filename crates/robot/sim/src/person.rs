//! A person's hand and arm: what they look like, and where they go.

use nalgebra::{Isometry3, Point3, Translation3, Vector3};
use rand::Rng;

use crate::render::{Colour, Shape, Solid};

/// The ten tones of the Monk Skin Tone Scale (Ellis Monk and Google, CC BY 4.0), lightest first.
const TONES: [u32; 10] = [
    0xf6ede4, 0xf3e7db, 0xf7ead0, 0xeadaba, 0xd7bd96, 0xa07e56, 0x825c43, 0x604134, 0x3a312a,
    0x292420,
];
/// From the fingertips back: where each part begins and ends, and half its width and its thickness.
/// The last stands for the rest of the person, and always leads out of the picture.
const PARTS: [[f64; 4]; 4] = [
    [0.0, 0.11, 0.034, 0.009],
    [0.07, 0.19, 0.043, 0.015],
    [0.16, 0.46, 0.04, 0.035],
    [0.36, 2.4, 0.05, 0.045],
];
/// The arm rises from the fingertips at this angle.
const RISE: f64 = 0.2;

/// What a hand looks like. Colours are red, green and blue, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Person {
    /// Which of [`Person::TONES`] its skin has.
    pub tone: usize,
    /// The colour of its glove, if it has one.
    pub glove: Option<[f32; 3]>,
    /// That of a sleeve down to the wrist.
    pub sleeve: Option<[f32; 3]>,
}

impl Person {
    /// The number of skin tones.
    pub const TONES: usize = TONES.len();

    /// Any tone; half have a sleeve, and one in four a glove. Some of those are white, black, or
    /// the colour of wood.
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut cloth = |share| {
            let plain = [[0.94; 3], [0.08; 3], [0.86, 0.68, 0.42], [0.63, 0.5, 0.35]];
            let colour = plain.get(rng.random_range(0..8)).copied().unwrap_or(rng.random());
            rng.random_bool(share).then_some(colour)
        };
        let (glove, sleeve) = (cloth(0.25), cloth(0.5));
        Self { tone: rng.random_range(0..Self::TONES), glove, sleeve }
    }

    /// Its parts, when its fingertips have the pose `tips`, whose x axis runs up the arm.
    pub(crate) fn solids(&self, tips: &Isometry3<f64>) -> impl Iterator<Item = Solid> {
        let [_, skin @ ..] = TONES[self.tone].to_be_bytes().map(|level| f32::from(level) / 255.0);
        let covers = [self.glove, self.glove, self.sleeve, self.sleeve];
        PARTS.into_iter().zip(covers).map(move |([from, to, wide, thick], cover)| {
            let half = Vector3::new((to - from) / 2.0, wide, thick).cast();
            Solid {
                pose: (tips * Translation3::new(from.midpoint(to), 0.0, thick)).cast(),
                shape: if to < 1.0 { Shape::Ellipsoid { half } } else { Shape::Cuboid { half } },
                colour: Colour::from(cover.unwrap_or(skin)),
            }
        })
    }
}

/// A hand that comes in over the table, visits some points, and goes again.
#[derive(Debug, Clone, PartialEq)]
pub struct Reach {
    /// Whose it is.
    pub person: Person,
    /// The direction in which the person is, from the table's x axis.
    pub bearing: f64,
    /// In metres a second.
    pub speed: f64,
    /// Where its fingertips go, and for how many seconds they stay there.
    pub stops: Vec<(Point3<f64>, f64)>,
}

/// A reach that is under way.
#[derive(Debug, Clone)]
pub(crate) struct Course {
    pub person: Person,
    bearing: f64,
    /// The fingertips go evenly from each of these times and places to the next.
    turns: Vec<(f64, Point3<f64>)>,
}

impl Course {
    /// It begins at `time`, `away` metres from its first stop.
    pub fn new(Reach { person, bearing, speed, stops }: Reach, time: f64, away: f64) -> Self {
        let outward = Vector3::new(bearing.cos(), bearing.sin(), 0.0) * away;
        let outside = |stop: Option<&(Point3<f64>, f64)>| stop.map(|stop| (stop.0 + outward, 0.0));
        let (start, end) = (outside(stops.first()), outside(stops.last()));
        let mut turns: Vec<(f64, Point3<f64>)> = Vec::new();
        for (place, stay) in start.into_iter().chain(stops).chain(end) {
            let there = turns.last().map_or(time, |(then, at)| then + (place - at).norm() / speed);
            turns.extend([(there, place), (there + stay, place)]);
        }
        Self { person, bearing, turns }
    }

    /// When it gets to the stop with this index.
    pub fn arrival(&self, stop: usize) -> f64 {
        self.turns[2 * (stop + 1)].0
    }

    /// The pose of the fingertips, unless the hand has gone.
    pub fn at(&self, time: f64) -> Option<Isometry3<f64>> {
        let &[(then, from), (later, to)] = self.turns.windows(2).find(|leg| time < leg[1].0)?
        else {
            return None;
        };
        let tips = from.lerp(&to, ((time - then) / (later - then)).clamp(0.0, 1.0));
        let turned = Isometry3::new(tips.coords, Vector3::z() * self.bearing);
        Some(turned * Isometry3::rotation(Vector3::y() * -RISE))
    }
}

/// Balls, each a centre and a radius, that together hold the hand with the fingertips `tips`.
pub(crate) fn balls(tips: Isometry3<f64>) -> impl Iterator<Item = (Point3<f64>, f64)> {
    PARTS.into_iter().flat_map(move |[from, to, wide, thick]| {
        let along = (1..).map(move |n| from + f64::from(n) * wide / 2.0);
        let along = along.take_while(move |&x| x < to);
        along.map(move |x| (tips * Point3::new(x, 0.0, thick), wide))
    })
}
