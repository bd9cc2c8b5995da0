//! The value and the policy that self-play trains.
//!
//! Both see a point through the features of its [`Cross`] for each side. The value is a network of
//! one hidden layer over the features of all empty points, so a move changes only a few of its terms.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::cross::{CROSSES, Cross, THREATS, Threat};
use crate::shape::Shape;

const SHAPES: usize = Shape::ALL.len();
/// Each shape, each pair of shapes, and each threat.
pub(crate) const FEATURES: usize = SHAPES + SHAPES * (SHAPES + 1) / 2 + THREATS;
pub(crate) const HIDDEN: usize = 16;
/// A feature counts for so much, which brings a board's sums near 1.
pub(crate) const FEATURE_SCALE: f32 = 0.125;
/// Moves so many rows apart, or more, are just far.
const FAR: usize = 5;
pub(crate) const DISTANCES: usize = (FAR + 1) * (FAR + 1);

/// The value's weights: for the side to move and then the other, a row for each feature; a row of
/// biases; and the output's row.
pub(crate) const VALUE_ROWS: usize = 2 * FEATURES + 2;
/// The policy's weights: the features for each side, and the distances to the last two moves.
pub(crate) const POLICY_WEIGHTS: usize = 2 * FEATURES + 2 * DISTANCES;

/// The features of each cross. A line with no stone on it has none of its own, so the far and empty
/// parts of a board count for nothing, whatever its size.
pub(crate) static CROSS_FEATURES: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let features = |shapes: &[Shape; 4]| {
        let mut features = Vec::new();
        for (line, &shape) in shapes.iter().enumerate().filter(|(_, s)| **s > Shape::OpenOne) {
            let shape = shape as usize;
            features.push(shape);
            let pair = |&weaker: &Shape| SHAPES + shape * (shape + 1) / 2 + weaker as usize;
            features.extend(shapes[line + 1..].iter().map(pair));
        }
        let threat = Threat::of(*shapes) as usize;
        features.extend((threat > 0).then_some(FEATURES - THREATS + threat));
        features
    };
    CROSSES.all.iter().map(features).collect()
});

#[inline]
pub(crate) fn distance_feature((far, near): (usize, usize)) -> usize {
    if far < FAR { far * (FAR + 1) + near } else { DISTANCES - 1 }
}

/// The weights of a value and a policy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) value: Vec<[f32; HIDDEN]>,
    pub(crate) policy: Vec<f32>,
}

/// Why some text is not a [`Model`].
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// It is not JSON with the right keys.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// It is of a later format.
    #[error("{0}")]
    Version(String),
    /// It is for another network.
    #[error("expected {VALUE_ROWS} rows in \"value\" and {POLICY_WEIGHTS} numbers in \"policy\"")]
    Size,
}

impl Model {
    /// Likes all positions and all moves the same.
    pub fn untrained() -> Self {
        Self { value: vec![[0.0; HIDDEN]; VALUE_ROWS], policy: vec![0.0; POLICY_WEIGHTS] }
    }

    /// The weights that come with kibitz.
    pub fn trained() -> Self {
        Self::from_json(include_str!("../models/gomoku.json")).expect("a test reads the model")
    }

    /// Reads what [`Model::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, ModelError> {
        kibitz_files::Version::in_json(text).map_err(ModelError::Version)?;
        let model: Self = serde_json::from_str(kibitz_files::without_bom(text))?;
        let fits = model.value.len() == VALUE_ROWS && model.policy.len() == POLICY_WEIGHTS;
        fits.then_some(model).ok_or(ModelError::Size)
    }

    /// The weights, to four decimal places.
    pub fn to_json(&self) -> String {
        let round = |weight: f32| (f64::from(weight) * 1e4).round() / 1e4;
        let value = Vec::from_iter(self.value.iter().map(|row| row.map(round)));
        let policy = Vec::from_iter(self.policy.iter().copied().map(round));
        format!("{}\n", serde_json::json!({ "value": value, "policy": policy }))
    }
}

/// What one side's points add to the hidden layer: if it is to move, and if it is not.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Sums([[f32; HIDDEN]; 2]);

impl Sums {
    pub const ZERO: Self = Self([[0.0; HIDDEN]; 2]);
}

/// A model with its features summed for every cross.
pub(crate) struct Tables {
    sums: Vec<Sums>,
    biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
    likings: Vec<[f32; 2]>,
    distances: [[f32; DISTANCES]; 2],
}

impl Tables {
    pub fn new(Model { value, policy }: &Model) -> Arc<Self> {
        let sums = |features: &Vec<usize>| {
            Sums([0, FEATURES].map(|side| {
                std::array::from_fn(|unit| {
                    features.iter().map(|feature| FEATURE_SCALE * value[side + feature][unit]).sum()
                })
            }))
        };
        let likings = |features: &Vec<usize>| {
            [0, FEATURES].map(|side| features.iter().map(|feature| policy[side + feature]).sum())
        };
        Arc::new(Self {
            sums: CROSS_FEATURES.iter().map(sums).collect(),
            biases: value[2 * FEATURES],
            output: value[2 * FEATURES + 1],
            likings: CROSS_FEATURES.iter().map(likings).collect(),
            distances: [0, DISTANCES]
                .map(|first| std::array::from_fn(|i| policy[2 * FEATURES + first + i])),
        })
    }

    /// Takes `old`'s terms from `sums`, and adds `new`'s. It compiles to vector instructions.
    #[inline(always)]
    pub fn exchange(&self, sums: &mut Sums, old: Cross, new: Cross) {
        let [old, new] =
            [old, new].map(|cross| self.sums[usize::from(cross.index)].0.as_flattened());
        for ((sum, old), new) in sums.0.as_flattened_mut().iter_mut().zip(old).zip(new) {
            *sum += new - old;
        }
    }

    #[inline]
    pub fn value(&self, mover: &Sums, other: &Sums) -> f32 {
        let terms: [f32; HIDDEN] = std::array::from_fn(|unit| {
            (mover.0[0][unit] + other.0[1][unit] + self.biases[unit]).max(0.0) * self.output[unit]
        });
        terms.iter().sum()
    }

    #[inline]
    pub fn liking(&self, crosses: [Cross; 2], apart: [(usize, usize); 2]) -> f32 {
        let term = |i: usize| {
            self.likings[usize::from(crosses[i].index)][i]
                + self.distances[i][distance_feature(apart[i])]
        };
        term(0) + term(1)
    }
}
