//! Draws what vision found on the picture that it read.

use std::f64::consts::TAU;

use image::RgbImage;
use kibitz_board::Player;
use kibitz_reader::drawing::{EMPTY, IN_DOUBT, SIDES, trace};
use kibitz_table::Table;
use nalgebra::{Point3, Vector3};

use crate::{Scan, Shot};

/// The picture with a green ring round each empty square and a yellow one round each in doubt, a
/// magenta cross on each piece of x, and a cyan ring on each of o. A dot marks the first square.
pub fn overlay(table: &Table, shot: &Shot, scan: &Scan) -> RgbImage {
    let mut picture = shot.picture.clone();
    let mut draw = |colour, curve: &dyn Fn(f64) -> Point3<f64>| {
        trace(&mut picture, colour, |share| {
            shot.lens.shows(&scan.camera_pose.inverse_transform_point(&curve(share)), 0.0)
        });
    };
    let ring = |centre: Point3<f64>, radius: f64| {
        move |share: f64| {
            centre + Vector3::new((TAU * share).cos(), (TAU * share).sin(), 0.0) * radius
        }
    };
    let has_caches = !table.marks.places.is_empty();
    let places = table.places().zip(&scan.survey.contents).enumerate();
    for (index, (place, content)) in places.filter(|&(i, _)| has_caches || i < table.size().area())
    {
        let (centre, radius) = (table.locate(place, &scan.survey.board_pose), table.squares.radius);
        let top = centre + Vector3::z() * table.pieces.height;
        match content.map(|seen| seen.map(|piece| table.colour_of(piece))) {
            _ if table.is_hole(place) => {}
            None => draw(IN_DOUBT, &ring(centre, radius)),
            Some(None) => draw(EMPTY, &ring(centre, radius)),
            Some(Some(Player::O)) => draw(SIDES[1], &ring(top, radius / 2.0)),
            Some(Some(Player::X)) => {
                for way in [Vector3::new(1.0, 1.0, 0.0), Vector3::new(1.0, -1.0, 0.0)] {
                    draw(SIDES[0], &|share| top + way * (share - 0.5) * radius);
                }
            }
        }
        if index == 0 {
            let corner = centre - Vector3::new(radius, radius, 0.0);
            [0.05, 0.1, 0.15]
                .into_iter()
                .for_each(|size| draw(EMPTY, &ring(corner, size * radius)));
        }
    }
    picture
}
