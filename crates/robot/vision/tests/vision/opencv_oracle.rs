//! The board reader does without OpenCV. This crate has both, so here the one is held to the other.

use image::RgbImage;
use kibitz_dice::Dice;
use kibitz_reader::homography::{self, Pair};
use kibitz_reader::resize::resize;
use nalgebra::{Matrix3, Point2, Vector2};
use opencv::core::{Mat, Point2d, Size, Vec3b, Vector};
use opencv::prelude::*;
use opencv::{calib3d, imgproc};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn opencvs_homography(pairs: &[Pair], tolerance: f64) -> Matrix3<f64> {
    let point = |point: &Point2<f64>| Point2d::new(point.x, point.y);
    let (from, to): (Vector<Point2d>, Vector<Point2d>) =
        pairs.iter().map(|(from, to)| (point(from), point(to))).unzip();
    let found =
        calib3d::find_homography(&from, &to, &mut Mat::default(), calib3d::RANSAC, tolerance);
    Matrix3::from_row_slice(found.unwrap().data_typed().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_resized_picture_is_opencvs_but_for_rounding(
        (width, height) in (8..200_u32, 8..200_u32), scale in 0.1..3.0_f64, seed: u64
    ) {
        let mut picture = RgbImage::new(width, height);
        rand::RngCore::fill_bytes(&mut Dice::<f64>::new(seed), &mut picture);
        let [across, down] = [width, height].map(|side| (f64::from(side) * scale).round() as u32);
        prop_assume!(across >= width || down <= height);
        let method = if across < width { imgproc::INTER_AREA } else { imgproc::INTER_LINEAR };
        let pixels = Mat::new_rows_cols_with_bytes::<Vec3b>(height as i32, width as i32, &picture)?;
        let mut theirs = Mat::default();
        imgproc::resize(&pixels, &mut theirs, Size::new(across as i32, down as i32), 0.0, 0.0, method)?;
        let ours = resize(&picture, across, down);
        prop_assert_eq!(ours.len(), theirs.data_bytes()?.len());
        prop_assert!(ours.iter().zip(theirs.data_bytes()?).all(|(a, b)| a.abs_diff(*b) <= 1));
    }

    #[test]
    fn a_homography_through_a_grid_with_wrong_points_is_as_good_as_opencvs(
        lines in 5..20_u32, tilt in -0.5..0.5_f64, turn in -3.0..3.0_f64, seed: u64
    ) {
        let (mut dice, mut camera) = (Dice::<f64>::new(seed), Matrix3::new_rotation(turn).append_scaling(40.0));
        camera[(2, 1)] = tilt / f64::from(lines);
        let places = Vec::from_iter((0..lines * lines).map(|n| Point2::new(n % lines, n / lines).cast()));
        let mut seen = |place: &Point2<f64>| {
            let slip = if dice.chance(0.2) { dice.between(2.0, 5.0) } else { 0.0 };
            let error = Vector2::new(dice.within(0.03) + slip, dice.within(0.03));
            (camera.transform_point(&(place + error)), *place)
        };
        let pairs = Vec::from_iter(places.iter().map(&mut seen));
        let worst = |fitted: Matrix3<f64>| {
            let misses = places.iter().map(|place| ((fitted * camera).transform_point(place) - place).norm());
            misses.fold(0.0, f64::max)
        };
        let (ours, theirs) = (homography::fit(&pairs, 0.35).unwrap(), opencvs_homography(&pairs, 0.35));
        prop_assert!(worst(ours) < worst(theirs).max(0.08) + 0.005, "{} {}", worst(ours), worst(theirs));
    }
}

#[test]
fn points_in_a_line_or_too_few_fix_no_homography() {
    let line =
        Vec::from_iter((0..9).map(|n| (Point2::new(n, 2 * n).cast(), Point2::new(n, 0).cast())));
    assert_eq!(homography::fit(&line, 0.35), None);
    assert_eq!(homography::fit(&line[..3], 0.35), None);
}
