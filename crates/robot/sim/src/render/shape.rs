//! Solids, and where a ray meets one.

use kibitz_table::{Emblem, Pattern};
use nalgebra::{Isometry3, Point3, Vector2, Vector3};

use super::Colour;
use super::rays::Ray;

/// A shape about the origin of its frame.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Cuboid {
        half: Vector3<f32>,
    },
    Ellipsoid {
        half: Vector3<f32>,
    },
    /// A cylinder along z, hollow if `bore`, its inner radius, is above 0.
    Tube {
        radius: f32,
        bore: f32,
        half_length: f32,
    },
    /// A solid cylinder along z, with an emblem in `ink` on its top.
    Disc {
        radius: f32,
        half_length: f32,
        emblem: Emblem,
        ink: Colour,
    },
    /// A cuboid with round depressions in its top, whose floors have the colour `insert`.
    Tray {
        half: Vector3<f32>,
        holes: Vec<Vector2<f32>>,
        radius: f32,
        depth: f32,
        insert: Colour,
    },
    /// A cuboid with a grid in `ink` on its top, from `corner` to the opposite one.
    Printed {
        half: Vector3<f32>,
        corner: Vector2<f32>,
        pitch: f32,
        pattern: Pattern,
        ink: Colour,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Solid {
    pub pose: Isometry3<f32>,
    pub shape: Shape,
    pub colour: Colour,
}

pub(super) struct Hit {
    pub distance: f32,
    pub normal: Vector3<f32>,
    pub colour: Colour,
}

impl Solid {
    /// The corners of a box around it.
    pub(super) fn corners(&self) -> impl Iterator<Item = Point3<f32>> {
        let half = match self.shape {
            Shape::Cuboid { half }
            | Shape::Ellipsoid { half }
            | Shape::Tray { half, .. }
            | Shape::Printed { half, .. } => half,
            Shape::Tube { radius, half_length, .. } | Shape::Disc { radius, half_length, .. } => {
                Vector3::new(radius, radius, half_length)
            }
        };
        let signs =
            |bits: usize| Vector3::from_fn(|i, _| if bits >> i & 1 == 1 { 1.0 } else { -1.0 });
        (0..8).map(move |bits| self.pose * Point3::from(half.component_mul(&signs(bits))))
    }

    /// Where `ray`, in the solid's own frame, first meets it.
    #[inline]
    pub(super) fn hit(&self, ray: &Ray) -> Option<Hit> {
        let plain = |(distance, normal)| Hit { distance, normal, colour: self.colour };
        let hit = match self.shape {
            Shape::Cuboid { half } => plain(enter_box(ray, &half)?),
            Shape::Ellipsoid { half } => plain(enter_ellipsoid(ray, &half)?),
            Shape::Tube { radius, bore, half_length } => {
                plain(enter_tube(ray, radius, bore, half_length)?)
            }
            Shape::Disc { radius, half_length, emblem, ink } => {
                let hit = plain(enter_tube(ray, radius, 0.0, half_length)?);
                let is_inked =
                    hit.normal.z > 0.0 && emblem.covers(ray.at(hit.distance).xy() / radius);
                if is_inked { Hit { colour: ink, ..hit } } else { hit }
            }
            Shape::Printed { half, corner, pitch, pattern, ink } => {
                let hit = plain(enter_box(ray, &half)?);
                let point = ray.at(hit.distance).xy();
                let is_inked = point.abs() < -corner
                    && is_inked((point - corner) / pitch, -2.0 * corner / pitch, pattern);
                if is_inked { Hit { colour: ink, ..hit } } else { hit }
            }
            Shape::Tray { half, ref holes, radius, depth, insert } => {
                let (distance, normal) = enter_box(ray, &half)?;
                let point = ray.at(distance).xy();
                let is_under =
                    |hole: &&Vector2<f32>| (*hole - point).norm_squared() < radius * radius;
                let Some(hole) = holes.iter().find(is_under).filter(|_| normal.z > 0.0) else {
                    return Some(plain((distance, normal))).filter(|hit| hit.distance > 0.0);
                };
                let floor = distance - depth / ray.direction.z;
                match inner_wall(ray, hole, radius).filter(|&(wall, _)| wall < floor) {
                    Some(wall) => plain(wall),
                    None => Hit { distance: floor, normal, colour: insert },
                }
            }
        };
        (hit.distance > 0.0).then_some(hit)
    }
}

/// Whether a point, in squares from the grid's corner, has ink on it. The grid has `size` squares.
fn is_inked(point: Vector2<f32>, size: Vector2<f32>, pattern: Pattern) -> bool {
    const HALF_LINE: f32 = 0.03;
    match pattern {
        Pattern::Lines => point.iter().any(|along| (along - along.round()).abs() < HALF_LINE),
        Pattern::Goban => {
            let from_edge = point.inf(&(size - point)).min();
            from_edge > 0.5 - HALF_LINE && is_inked(point.add_scalar(0.5), size, Pattern::Lines)
        }
        Pattern::Checks => (point.x as u32 + point.y as u32).is_multiple_of(2),
    }
}

/// A distance along a ray, and the surface's normal there.
type Entry = (f32, Vector3<f32>);

/// The distances between which the ray is within `half` of 0 on one axis.
fn within_slab(ray: &Ray, axis: usize, half: f32) -> (f32, f32) {
    let inverse = ray.direction[axis].recip();
    let (middle, reach) = (-ray.origin[axis] * inverse, half * inverse.abs());
    match inverse.is_finite() {
        true => (middle - reach, middle + reach),
        false if ray.origin[axis].abs() <= half => (f32::MIN, f32::MAX),
        false => (f32::MAX, f32::MIN),
    }
}

/// The distances between which the ray is within `radius` of the upright line through `centre`.
fn within_cylinder(ray: &Ray, centre: &Vector2<f32>, radius: f32) -> Option<(f32, f32)> {
    let (offset, direction) = (ray.origin.xy() - centre, ray.direction.xy());
    let square = direction.norm_squared();
    if square == 0.0 {
        return (offset.norm() <= radius).then_some((f32::MIN, f32::MAX));
    }
    let spare = radius * radius * square - offset.perp(&direction).powi(2);
    (spare >= 0.0).then(|| {
        let (middle, reach) = (-offset.dot(&direction) / square, spare.sqrt() / square);
        (middle - reach, middle + reach)
    })
}

fn facing_ray(ray: &Ray, axis: Vector3<f32>) -> Vector3<f32> {
    if axis.dot(&ray.direction) > 0.0 { -axis } else { axis }
}

fn enter_box(ray: &Ray, half: &Vector3<f32>) -> Option<Entry> {
    let (x, y, z) =
        (within_slab(ray, 0, half.x), within_slab(ray, 1, half.y), within_slab(ray, 2, half.z));
    let (enter, axis) = if x.0 > y.0 { (x.0, Vector3::x()) } else { (y.0, Vector3::y()) };
    let (enter, axis) = if enter > z.0 { (enter, axis) } else { (z.0, Vector3::z()) };
    (enter <= x.1 && enter <= y.1 && enter <= z.1).then(|| (enter, facing_ray(ray, axis)))
}

fn enter_ellipsoid(ray: &Ray, half: &Vector3<f32>) -> Option<Entry> {
    let (origin, direction) = (ray.origin.component_div(half), ray.direction.component_div(half));
    let square = direction.norm_squared();
    let spare = square - origin.cross(&direction).norm_squared();
    (spare >= 0.0).then(|| {
        let distance = (-origin.dot(&direction) - spare.sqrt()) / square;
        (distance, (origin + direction * distance).component_div(half).normalize())
    })
}

fn enter_tube(ray: &Ray, radius: f32, bore: f32, half_length: f32) -> Option<Entry> {
    let (side, ends) =
        (within_cylinder(ray, &Vector2::zeros(), radius)?, within_slab(ray, 2, half_length));
    if side.0.max(ends.0) > side.1.min(ends.1) {
        None
    } else if side.0 > ends.0 {
        Some((side.0, (ray.at(side.0).xy() / radius).push(0.0)))
    } else if ray.at(ends.0).xy().norm_squared() >= bore * bore {
        Some((ends.0, facing_ray(ray, Vector3::z())))
    } else {
        inner_wall(ray, &Vector2::zeros(), bore).filter(|&(wall, _)| wall < ends.1)
    }
}

/// Where a ray that is inside an upright hole meets its wall.
fn inner_wall(ray: &Ray, centre: &Vector2<f32>, radius: f32) -> Option<Entry> {
    let (_, distance) = within_cylinder(ray, centre, radius)?;
    Some((distance, ((centre - ray.at(distance).xy()) / radius).push(0.0)))
}
