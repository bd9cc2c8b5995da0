//! Pictures of game boards in made-up rooms, for training, tests and benchmarks.
//!
//! The aim is variety, more than realism: a reader that copes with every room here should find a
//! real one no surprise. Lengths are in pitches, with the board's first point at the origin and z up.
//!
//! ```
//! use kibitz_studio::{Dice, Framing, Room, View, position};
//!
//! let mut dice = Dice::new(7);
//! let room = Room::new(&mut dice, 9);
//! let view = View { framing: Framing::Picture([320, 240], 0.8), ..View::any(&mut dice) };
//! let photo = room.photograph(&view, &position(&mut dice, room.size()), None);
//! assert_eq!(photo.picture.dimensions(), (320, 240));
//! ```

mod camera;
mod cells;
mod choices;
mod go;
mod hand;
mod light;
mod photo;
mod position;
mod room;
mod sensor;
mod shade;
mod slab;
mod surroundings;
mod texture;

pub use camera::{Framing, View};
pub use cells::{Men, Style};
pub use hand::Hand;
pub use photo::Photo;
pub use position::{armies, position};
pub use room::Room;

/// The studio works in single precision.
pub type Dice = kibitz_dice::Dice<f32>;
type V2 = nalgebra::Vector2<f32>;
type V3 = nalgebra::Vector3<f32>;
/// Linear red, green and blue.
type Colour = V3;

/// From 0 to 1 as `inside` passes through an edge that is `width` wide.
#[inline]
fn coverage(inside: f32, width: f32) -> f32 {
    (0.5 + inside / width).clamp(0.0, 1.0)
}

/// The way from the nearest point of a segment to `point`.
#[inline]
fn from_segment(point: V2, [start, end]: [V2; 2]) -> V2 {
    let (along, offset) = (end - start, point - start);
    offset - along * (offset.dot(&along) / along.norm_squared().max(1e-6)).clamp(0.0, 1.0)
}

/// `point` in a frame whose first axis is the unit vector `axis`.
#[inline]
fn along(axis: V2, point: V2) -> V2 {
    V2::new(axis.dot(&point), axis.perp(&point))
}

/// The share of a pixel that a line covers, when its middle is `distance` away.
#[inline]
fn stroke(distance: f32, width: f32, blur: f32) -> f32 {
    coverage(width / 2.0 - distance, blur) - coverage(-width / 2.0 - distance, blur)
}
