//! Draws what was read on the photo.

use std::f64::consts::TAU;

use image::RgbImage;
use nalgebra::Vector2;

use crate::Sighted;
use crate::drawing::{EMPTY, IN_DOUBT, SIDES, trace};
use crate::grid::place_of;

impl Sighted {
    /// The picture with a green dot on each empty point, a magenta cross on each piece of x, a cyan
    /// ring on each of o, and a yellow ring round each point in doubt.
    pub fn overlay(&self, picture: &RgbImage) -> RgbImage {
        let mut picture = picture.clone();
        let ring = |radius: f64| {
            move |share: f64| Vector2::new((TAU * share).cos(), (TAU * share).sin()) * radius
        };
        for (square, belief) in self.reading.size.squares().zip(&self.reading.beliefs) {
            let point = place_of(square);
            let mut draw = |colour, curve: &dyn Fn(f64) -> Vector2<f64>| {
                trace(&mut picture, colour, |share| Some(self.grid.pixel(point + curve(share))));
            };
            match belief.most_probable().map(|side| side.index()) {
                None => [0.03, 0.06].into_iter().for_each(|radius| draw(EMPTY, &ring(radius))),
                Some(0) => [-1.0, 1.0].into_iter().for_each(|slope| {
                    draw(SIDES[0], &|share| Vector2::new(1.0, slope) * 0.4 * (share - 0.5));
                }),
                Some(_) => draw(SIDES[1], &ring(0.2)),
            }
            if belief.is_doubtful() {
                draw(IN_DOUBT, &ring(0.45));
            }
        }
        picture
    }
}
