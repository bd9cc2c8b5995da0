//! The camera's pose, from dots at known places: the marks beside the arm, or the card's.

use kibitz_reader::pixels::{Rgb, quantile};
use kibitz_table::{Lens, Table, card};
use nalgebra::{Complex, Isometry3, Point2, Point3, Vector3};
use opencv::calib3d::{self, SOLVEPNP_ITERATIVE};
use opencv::core::{Mat, Point2d, Point3d, Vector};
use opencv::prelude::*;

use crate::dots::{self, Dot};
use crate::sight::Sight;
use crate::{Error, Shot};

/// The fewest dots that fix a pose and leave something over to check it.
const MIN_DOTS: usize = 4;
/// A mark that is this share of the focal length from where the fitted pose puts it is partly
/// hidden, or is something else.
const MAX_RESIDUAL: f64 = 0.0025;
/// Before any fit, a dot may be this share of the way to the next one.
const SLACK: f64 = 0.3;
/// The camera may be this many times as far away as it was thought to be, or as near.
const MAX_SCALE: f64 = 1.5;

/// A point, and the pixel that shows it.
pub type Pair = (Point3<f64>, Point2<f64>);

/// Black dots at known places in the plane z = 0.
#[derive(Debug, Clone)]
pub struct Pattern {
    points: Vec<Point3<f64>>,
    radius: f64,
}

/// A pattern in a picture.
#[derive(Debug, Clone)]
pub struct Found {
    /// From the optical frame to the pattern's.
    pub pose: Isometry3<f64>,
    /// Those of its dots that were seen, each with its pixel.
    pub dots: Vec<Pair>,
    whites: Vec<Rgb>,
}

impl Pattern {
    /// The tolerance for a lens that is not calibrated.
    pub const ROUGH: f64 = 0.02;

    /// The marks of `table`.
    pub fn marks(table: &Table) -> Self {
        let points = table.marks.places.iter().map(|&[x, y]| Point3::new(x, y, 0.0)).collect();
        Self { points, radius: table.marks.dot_radius }
    }

    /// The calibration card.
    pub fn card() -> Self {
        Self { points: card::dots(), radius: card::DOT_RADIUS }
    }

    /// Where its dots are.
    pub fn points(&self) -> &[Point3<f64>] {
        &self.points
    }

    /// Finds it, turned any way, in a shot whose pose is roughly that in the pattern's frame. Dots
    /// that miss the fit by `tolerance`, as a share of the focal length, are left out.
    pub fn find(&self, shot: &Shot, tolerance: f64) -> Result<Option<Found>, Error> {
        let dots = self.dots_in(shot)?;
        let (mut pose, mut pairs) = (shot.nominal_pose, Vec::new());
        // The first fit takes out the perspective, and so lets the second find more dots.
        for _ in 0..2 {
            let more = self.pair_up(&dots, &Sight { pose, ..bare(shot) });
            if more.len() < MIN_DOTS || more.len() <= pairs.len() {
                break;
            }
            (pose, pairs) = (fit(&shot.lens, &pixels(&more))?, more);
        }
        while pairs.len() >= MIN_DOTS {
            let sight = Sight { pose, ..bare(shot) };
            let residual =
                |(point, dot): &(Point3<f64>, Dot)| (sight.pixel_of(point) - dot.pixel).norm();
            if pairs.iter().all(|pair| residual(pair) <= tolerance * shot.lens.focal.x) {
                let whites = pairs.iter().map(|(_, dot)| dot.white).collect();
                return Ok(Some(Found { pose, dots: pixels(&pairs), whites }));
            }
            pairs.sort_by(|a, b| residual(a).total_cmp(&residual(b)));
            pairs.pop();
            if pairs.len() >= MIN_DOTS {
                pose = fit(&shot.lens, &pixels(&pairs))?;
            }
        }
        Ok(None)
    }

    /// Its dots that are within `tolerance`, as a share of the focal length, of where the shot's
    /// pose puts them: however few, each with its pixel.
    pub fn glimpse(&self, shot: &Shot, tolerance: f64) -> Result<Vec<Pair>, Error> {
        let (sight, slack) = (bare(shot), self.slack());
        let pair = |Dot { pixel, .. }| {
            let is_its = |point: &&Point3<f64>| {
                (point.xy() - sight.point_at(&pixel, 0.0)).norm() < slack
                    && (sight.pixel_of(point) - pixel).norm() < tolerance * shot.lens.focal.x
            };
            self.points.iter().find(is_its).map(|&point| (point, pixel))
        };
        Ok(self.dots_in(shot)?.into_iter().filter_map(pair).collect())
    }

    fn dots_in(&self, shot: &Shot) -> opencv::Result<Vec<Dot>> {
        let sight = bare(shot);
        let ahead = sight.point_at(&shot.lens.centre, 0.0).coords.push(0.0);
        let eye = shot.nominal_pose.translation.vector;
        let nearest = |a: &&Point3<f64>, b: &&Point3<f64>| {
            (a.coords - ahead).norm().total_cmp(&(b.coords - ahead).norm())
        };
        let distance = self.points.iter().min_by(nearest).map_or(0.0, |p| (p.coords - eye).norm());
        dots::find(shot.picture, shot.lens.focal.x * self.radius / distance)
    }

    fn slack(&self) -> f64 {
        let gaps = self
            .points
            .iter()
            .enumerate()
            .flat_map(|(i, a)| self.points[..i].iter().map(move |b| (a - b).norm()));
        SLACK * gaps.fold(f64::MAX, f64::min)
    }

    /// Lays each pair of points on each pair of dots, and keeps the way that most others agree with.
    fn pair_up(&self, dots: &[Dot], sight: &Sight) -> Vec<(Point3<f64>, Dot)> {
        let flat = |point: Point2<f64>| Complex::new(point.x, point.y);
        let seen = Vec::from_iter(dots.iter().map(|dot| flat(sight.point_at(&dot.pixel, 0.0))));
        let known = Vec::from_iter(self.points.iter().map(|point| flat(point.xy())));
        let slack = self.slack().powi(2);
        let (mut best, mut best_score) = (Vec::new(), 0.0);
        for (a, b) in
            known.iter().enumerate().flat_map(|(i, a)| known[..i].iter().map(move |b| (a, b)))
        {
            for (&at, &to) in seen.iter().flat_map(|at| seen.iter().map(move |to| (at, to))) {
                let turn = (to - at) / (b - a);
                if !(MAX_SCALE.powi(-2)..MAX_SCALE.powi(2)).contains(&turn.norm_sqr()) {
                    continue;
                }
                let partner = |point: &Complex<f64>| {
                    seen.iter().position(|dot| (at + turn * (point - a) - dot).norm_sqr() < slack)
                };
                // Of two ways with as many dots, the one that turns less is the likelier.
                let score =
                    known.iter().filter_map(partner).count() as f64 - (turn - 1.0).norm_sqr() / 8.0;
                if score > best_score {
                    let pairs = self.points.iter().zip(&known);
                    best = pairs
                        .filter_map(|(&point, flat)| Some((point, dots[partner(flat)?])))
                        .collect();
                    best_score = score;
                }
            }
        }
        best
    }
}

/// The shot as it was thought to be taken, in white light.
pub(crate) fn bare<'a>(shot: &Shot<'a>) -> Sight<'a> {
    Sight {
        picture: shot.picture,
        lens: shot.lens,
        pose: shot.nominal_pose,
        white: Rgb::repeat(255.0),
    }
}

/// The shot with the pose that the marks give, and the white of one that is in neither shadow nor glare.
pub(crate) fn locate<'a>(table: &Table, shot: &Shot<'a>) -> Result<Sight<'a>, Error> {
    let found = Pattern::marks(table).find(shot, MAX_RESIDUAL)?.ok_or(Error::NoMarks)?;
    let usual = quantile(found.whites.iter().map(Rgb::sum), 0.6);
    let white =
        found.whites.iter().find(|white| Some(white.sum()) == usual).ok_or(Error::NoMarks)?;
    Ok(Sight { pose: found.pose, white: white.sup(&Rgb::repeat(1.0)), ..bare(shot) })
}

fn pixels(pairs: &[(Point3<f64>, Dot)]) -> Vec<Pair> {
    pairs.iter().map(|(point, dot)| (*point, dot.pixel)).collect()
}

/// The pose of a camera that sees these points of one plane at these pixels.
pub(crate) fn fit(lens: &Lens, pairs: &[Pair]) -> opencv::Result<Isometry3<f64>> {
    let points: Vector<Point3d> = pairs.iter().map(|(p, _)| Point3d::new(p.x, p.y, p.z)).collect();
    let pixels: Vector<Point2d> = pairs.iter().map(|(_, p)| Point2d::new(p.x, p.y)).collect();
    let (mut turn, mut shift, matrix) = (Mat::default(), Mat::default(), lens.camera_matrix());
    calib3d::solve_pnp(
        &points,
        &pixels,
        &Mat::new_rows_cols_with_data(3, 3, &matrix)?,
        &Mat::from_slice(&lens.distortion)?,
        &mut turn,
        &mut shift,
        false,
        SOLVEPNP_ITERATIVE,
    )?;
    let vector = |column: &Mat| column.data_typed().map(Vector3::from_column_slice);
    Ok(Isometry3::new(vector(&shift)?, vector(&turn)?).inverse())
}
