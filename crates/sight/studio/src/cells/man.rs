//! One man in its place, and how it is painted.

use std::sync::Arc;

use super::face::Face;
use super::pen::Doodle;
use super::shape::Shape;
use crate::camera::Camera;
use crate::light::{Gloss, Lighting};
use crate::shade::Caster;
use crate::texture::noise;
use crate::{Colour, V2, V3, along, coverage};

/// A ray that has not met a man after so many steps has grazed it.
const MAX_STEPS: usize = 40;

#[derive(Debug, Clone)]
pub struct Man {
    /// The middle of its foot.
    pub place: V3,
    pub facing: V2,
    pub figure: Figure,
    pub finish: Finish,
}

#[derive(Debug, Clone)]
pub enum Figure {
    /// A stack of so many, each shifted a little from the one below.
    Solid {
        shape: Arc<Shape>,
        count: u8,
        shift: V2,
    },
    /// A side view with an outline of this colour, flat on the board.
    Printed(Arc<Shape>, Colour),
    Drawn(Doodle),
}

#[derive(Debug, Clone, Copy)]
pub struct Finish {
    pub colour: Colour,
    pub gloss: Gloss,
    /// How much of the room it mirrors.
    pub sheen: f32,
    /// The depth of the wood's grain.
    pub grain: f32,
    /// The radius and the colour of an emblem on its top.
    pub emblem: (f32, Colour),
}

impl Man {
    pub fn caster(&self) -> Option<Caster> {
        let Figure::Solid { shape, count, .. } = &self.figure else { return None };
        let top = shape.height * f32::from(*count) + self.place.z.min(0.0);
        let radii = std::array::from_fn(|step| shape.radius_at(shape.height * step as f32 / 7.5));
        (top > 0.0).then(|| Caster {
            foot: self.place.xy(),
            heights: [0.0, top],
            radii,
            opacity: 0.95,
        })
    }

    pub fn paint(&self, camera: &Camera, lighting: &Lighting, face: &Face, pixels: &mut [Colour]) {
        let (reach, height) = match &self.figure {
            Figure::Solid { shape, count, .. } => {
                (1.2 * shape.radius + 0.05, shape.height * f32::from(*count))
            }
            _ => (0.7, 0.0),
        };
        let (low, high) = (V2::repeat(-reach).push(0.0), V2::repeat(reach).push(height));
        let Some([columns, rows]) = camera.bounds(self.place + low, self.place + high) else {
            return;
        };
        let [light, dark] = face.colours();
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let (ray, under) = (camera.ray(x, y), &mut pixels[(y * camera.size[0] + x) as usize]);
            let (point, blur) = camera.hit(ray, self.place.z);
            let (flat, soft) =
                (along(self.facing, point - self.place.xy()), 1.2 * blur / (-ray.z).sqrt());
            match &self.figure {
                Figure::Drawn(doodle) => {
                    *under = under
                        .lerp(&under.component_mul(&self.finish.colour), doodle.at(flat, soft));
                }
                Figure::Printed(shape, outline) => {
                    let level = flat.y + shape.height / 2.0;
                    let distance = shape.distance(V3::new(flat.x, 0.0, level)).max(-level);
                    let colour =
                        outline.lerp(&self.finish.colour, coverage(-distance - 0.01, soft));
                    let lit = colour.component_mul(&lighting.reaching(point));
                    *under = under.lerp(&lit, coverage(0.02 - distance, soft));
                }
                Figure::Solid { .. } => {
                    let Some((surface, mut share)) = self.trace(camera, ray, reach, height, blur)
                    else {
                        continue;
                    };
                    if surface.z < 0.0 {
                        share *= face.openness(camera.hit(ray, 0.0).0, blur);
                    }
                    *under = under
                        .lerp(&self.shaded(lighting, ray, surface, (light + dark) / 2.0), share);
                }
            }
        }
    }

    #[inline]
    fn distance(&self, point: V3) -> f32 {
        let Figure::Solid { shape, count, shift } = &self.figure else { return f32::MAX };
        let offset = point - self.place;
        let own = along(self.facing, offset.xy()).push(offset.z);
        let layer = |layer: u8| shape.distance(own - shift.push(shape.height) * f32::from(layer));
        (0..*count).map(layer).fold(f32::MAX, f32::min)
    }

    /// Sphere tracing: where a ray meets the man or comes nearest, and the share of its pixel that is covered.
    #[inline]
    fn trace(
        &self,
        camera: &Camera,
        ray: V3,
        reach: f32,
        height: f32,
        blur: f32,
    ) -> Option<(V3, f32)> {
        let (eye, flat) = (camera.eye - self.place, ray.xy().norm_squared().max(1e-9));
        let abreast = -eye.xy().dot(&ray.xy()) / flat;
        let within = (reach * reach - (eye.xy() + ray.xy() * abreast).norm_squared()) / flat;
        if within < 0.0 || ray.z > -0.02 {
            return None;
        }
        let mut length = (abreast - within.sqrt()).max((height + blur - eye.z) / ray.z);
        let end = (abreast + within.sqrt()).min(-eye.z / ray.z);
        let fringe = 0.6 * blur;
        let mut nearest = (fringe, V3::zeros());
        for _ in 0..MAX_STEPS {
            let point = camera.eye + ray * length.min(end);
            let distance = self.distance(point);
            if distance < nearest.0 {
                nearest = (distance, point);
            }
            if distance < 0.002 || length >= end {
                break;
            }
            length += distance.max(0.2 * blur);
        }
        (nearest.0 < fringe).then(|| (nearest.1, (1.0 - (nearest.0 - 0.002) / fringe).min(1.0)))
    }

    /// The light that leaves a point of the surface, above a board of the colour `ground`.
    fn shaded(&self, lighting: &Lighting, ray: V3, surface: V3, ground: Colour) -> Colour {
        let (Finish { colour, gloss, sheen, grain, emblem }, own) =
            (self.finish, surface - self.place);
        let here = self.distance(surface);
        let normal = V3::from_fn(|axis, _| self.distance(surface + V3::ith(axis, 0.012)) - here);
        let normal = normal.try_normalize(1e-9).unwrap_or(V3::z());
        // Ambient occlusion: in a crease, a step along the normal does not lead far from the man.
        let open =
            0.35 + 0.65 * ((self.distance(surface + normal * 0.1) - here) / 0.1).clamp(0.0, 1.0);
        let (sky, mirrored) = (0.5 + 0.5 * normal.z, ray - normal * 2.0 * ray.dot(&normal));
        let mut light = (lighting.ambient * sky + ground * 0.7 * (1.0 - sky)) * open;
        let grazing = 0.3 + 2.0 * (1.0 + ray.dot(&normal)).powi(3);
        let room = 1.0 + noise(mirrored.xy() * 2.5 + lighting.lamps[0].place.xy());
        let mut shine =
            ground.lerp(&Colour::repeat(room), coverage(mirrored.z, 0.3)) * (sheen * grazing);
        for lamp in &lighting.lamps {
            let toward = lamp.toward(surface);
            let unshaded = coverage(self.distance(surface + normal * 0.03 + toward * 0.2), 0.1);
            light += lamp.colour * (normal.dot(&toward).max(0.0) * (0.25 + 0.75 * unshaded));
            shine += lamp.colour * lamp.highlight(gloss, mirrored.dot(&toward)).min(3.0) * unshaded;
        }
        let turned = along(self.facing, own.xy());
        let is_emblem =
            normal.z > 0.7 && turned.norm() < emblem.0 && noise(turned * 14.0).abs() < 0.25;
        let streak =
            noise(V2::new(turned.x * 22.0, (turned.y + own.z) * 3.0) + self.place.xy() * 9.0);
        let colour = if is_emblem { emblem.1 } else { colour * (1.0 + grain * streak) };
        (colour.component_mul(&light) + shine).component_mul(&lighting.reaching(surface.xy()))
    }
}
