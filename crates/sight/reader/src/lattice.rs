//! Grows lattices through loose points.

use std::collections::{HashSet, VecDeque};

use nalgebra::{Matrix2, Point2, Vector2};

/// A point is the next one if it is within this share of a step of where that is expected.
const TOLERANCE: f64 = 0.3;
const SEEDS: usize = 60;
/// The rows and columns are among these ways to number a lattice's lines, whichever two steps grew it.
const NUMBERINGS: [[f64; 2]; 8] =
    [[1., 0.], [0., 1.], [1., 1.], [1., -1.], [1., 2.], [2., 1.], [1., -2.], [2., -1.]];

/// A column and a row, and the pixel that shows them.
pub(crate) type Match = (Point2<f64>, Point2<f64>);

/// The lattices among `points` that have at least `fewest`, the largest first.
pub(crate) fn lattices(points: &[Point2<f64>], fewest: usize) -> Vec<Vec<Match>> {
    let (mut lattices, mut seeds) = (Vec::<Vec<Match>>::new(), Vec::from_iter(points));
    for _ in 0..SEEDS {
        let Some(&seed) = seeds.first().copied() else { break };
        let lattice = grow(points, seed).unwrap_or_default();
        seeds.remove(0);
        if lattice.len() >= fewest {
            seeds.retain(|&seed| lattice.iter().all(|(_, pixel)| pixel != seed));
            lattices.push(squared(lattice));
        }
    }
    lattices.sort_by_key(|lattice| usize::MAX - lattice.len());
    lattices
}

/// Each point hands on its own two steps, so the lattice follows perspective and a bending lens.
fn grow(points: &[Point2<f64>], seed: Point2<f64>) -> Option<Vec<Match>> {
    let mut free = Vec::from_iter(points.iter().copied().filter(|&point| point != seed));
    let shortest = |is_fit: &dyn Fn(&Vector2<f64>) -> bool| {
        let steps = free.iter().map(|point| point - seed).filter(is_fit);
        steps.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
    };
    let first = shortest(&|_| true)?;
    // The sine of 37°: the other way along the grid is never flatter than that to the first.
    const LEAST_SINE: f64 = 0.6;
    let second =
        shortest(&|step| first.perp(step).abs() > LEAST_SINE * first.norm() * step.norm())?;

    let (mut lattice, mut taken) = (Vec::new(), HashSet::from([[0, 0]]));
    let mut queue = VecDeque::from([([0, 0], seed, Matrix2::from_columns(&[first, second]))]);
    while let Some((place, pixel, steps)) = queue.pop_front() {
        lattice.push((Point2::from(place.map(f64::from)), pixel));
        let in_steps = steps.try_inverse()?;
        for (axis, sign) in [(0, 1), (1, 1), (0, -1), (1, -1)] {
            let (mut next, mut steps) = (place, steps);
            next[axis] += sign;
            let expected = pixel + steps.column(axis) * f64::from(sign);
            let is_near = |point: &Point2<f64>| (in_steps * (point - expected)).norm() < TOLERANCE;
            if let Some(index) = free.iter().position(is_near).filter(|_| taken.insert(next)) {
                let found = free.remove(index);
                let correction = (found - expected) * f64::from(sign) / 3.0;
                steps.set_column(axis, &(steps.column(axis) + correction));
                queue.push_back((next, found, steps));
            }
        }
    }
    Some(lattice)
}

/// From a low angle the nearest point can be a diagonal one. A board is a rectangle, so its own rows and
/// columns are the two numberings that spread least.
fn squared(lattice: Vec<Match>) -> Vec<Match> {
    let mean =
        lattice.iter().map(|(place, _)| place.coords).sum::<Vector2<f64>>() / lattice.len() as f64;
    let spread = |numbering: &Vector2<f64>| -> f64 {
        lattice.iter().map(|(place, _)| numbering.dot(&(place.coords - mean)).powi(2)).sum()
    };
    let mut numberings = NUMBERINGS.map(Vector2::from);
    numberings.sort_by(|a, b| spread(a).total_cmp(&spread(b)));
    let second = numberings.iter().find(|other| numberings[0].perp(other).abs() == 1.0);
    let renumber = second.map_or(Matrix2::identity(), |second| {
        Matrix2::from_rows(&[numberings[0].transpose(), second.transpose()])
    });
    lattice.into_iter().map(|(place, pixel)| (renumber * place, pixel)).collect()
}
