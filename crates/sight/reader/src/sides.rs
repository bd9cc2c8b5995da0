//! Tells two sides apart by how their own pieces look.
//!
//! Red is the dark side against white and the light one against black, so the reader's guess at one piece
//! is weak. But it gives the pieces of a side nearly one look, and here those are sorted into two clusters.

use nalgebra::{SVector, Vector3, Vector4};

/// Two pieces are as likely as not of one side when their looks are this far apart, squared.
/// `train/reader.py` has the same number. Where there are so many pieces, two sides are likelier than one.
const ALIKE: f32 = 4.0;
const CROWD: (usize, f32) = (3, 1.2);
/// The log odds of a piece that has just its side's usual look are at least this.
const TYPICAL: f32 = 5.0;
/// The embedding goes mostly by shade and shape. With this weight, red and blue lie as far apart as black and white.
const HUE_WEIGHT: f32 = 1.3;
/// The clusters stop moving within so many rounds of 2-means.
const ROUNDS: usize = 6;
/// The reader's own guess counts this much beside the clusters'.
const GUESS_WEIGHT: f32 = 0.3;

/// How a piece looks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    /// The reader's embedding, and then the piece's hue.
    pub place: SVector<f32, 7>,
    /// The reader's log odds that it is of the darker side.
    pub darkness: f32,
}

/// What is known of the sides' usual looks.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Sides {
    #[default]
    Unknown,
    /// Only one side has been seen. It keeps the name that it was first given.
    One(Look),
    /// x and o.
    Two([Look; 2]),
}

impl Sides {
    /// By these `pieces`, of which the last `at_once` are on the board now. A side keeps its name, even if it now
    /// seems the lighter.
    pub fn renewed(self, pieces: &[Look], at_once: usize) -> Self {
        let are_unlike = |[x, o]: &[Look; 2]| {
            let by_reader = (x.place - o.place).fixed_rows::<4>(0).norm_squared();
            x.apart(o) > ALIKE || at_once >= CROWD.0 && by_reader > CROWD.1
        };
        match (self, clusters(pieces).filter(are_unlike)) {
            (Self::Unknown, Some(both)) => Self::Two(both),
            (_, Some([a, b])) => {
                Self::Two(if self.odds(&a) >= self.odds(&b) { [a, b] } else { [b, a] })
            }
            // One photo cannot say which side is alone on the board, but a recording must call it something.
            (Self::Unknown, None) if pieces.len() > at_once => mean(pieces).map_or(self, Self::One),
            (_, None) => self,
        }
    }

    /// The log odds that a piece is of x.
    pub fn odds(&self, piece: &Look) -> f32 {
        match self {
            Self::Unknown => piece.darkness,
            Self::One(side) => side.darkness.signum() * TYPICAL * (1.0 - piece.apart(side) / ALIKE),
            Self::Two([x, o]) => {
                let guess = (piece.darkness - (x.darkness + o.darkness) / 2.0)
                    * (x.darkness - o.darkness).signum();
                (TYPICAL / x.apart(o)).max(0.5) * (piece.apart(o) - piece.apart(x))
                    + GUESS_WEIGHT * guess
            }
        }
    }
}

impl Look {
    pub fn new(embedding: Vector4<f32>, hue: Vector3<f32>, darkness: f32) -> Self {
        Self {
            place: SVector::from_iterator(embedding.iter().chain(&(hue * HUE_WEIGHT)).copied()),
            darkness,
        }
    }

    /// The square of the distance.
    fn apart(&self, other: &Self) -> f32 {
        (self.place - other.place).norm_squared()
    }
}

/// The darker first. They start from the pieces that the reader takes for the darkest and the lightest, or
/// else from two that are far apart, whichever fits better.
fn clusters(pieces: &[Look]) -> Option<[Look; 2]> {
    let most = |measure: &dyn Fn(&Look) -> f32| {
        pieces.iter().copied().max_by(|a, b| measure(a).total_cmp(&measure(b)))
    };
    let (darkest, lightest) = (most(&|piece| piece.darkness)?, most(&|piece| -piece.darkness)?);
    let starts = [[darkest, lightest], [darkest, most(&|piece| piece.apart(&darkest))?]];
    let misfit = |[a, b]: &[Look; 2]| {
        pieces.iter().map(|piece| piece.apart(a).min(piece.apart(b))).sum::<f32>()
    };
    let mut means = starts
        .into_iter()
        .filter_map(|start| two_means(pieces, start))
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
    means.sort_by(|a, b| b.darkness.total_cmp(&a.darkness));
    Some(means)
}

fn two_means(pieces: &[Look], mut means: [Look; 2]) -> Option<[Look; 2]> {
    for _ in 0..ROUNDS {
        let (first, second): (Vec<Look>, _) =
            pieces.iter().partition(|piece| piece.apart(&means[0]) < piece.apart(&means[1]));
        means = [mean(&first)?, mean(&second)?];
    }
    Some(means)
}

fn mean(pieces: &[Look]) -> Option<Look> {
    let count = pieces.len() as f32;
    (count > 0.0).then(|| Look {
        place: pieces.iter().map(|piece| piece.place).sum::<SVector<f32, 7>>() / count,
        darkness: pieces.iter().map(|piece| piece.darkness).sum::<f32>() / count,
    })
}
