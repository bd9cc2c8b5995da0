//! Draws solids on a table top by casting rays: perspective, one lamp, and its shadows.

mod rays;
mod sensor;
mod shadow;
mod shape;

use image::RgbImage;
use nalgebra::{Isometry3, Vector2, Vector3};

pub(crate) use self::rays::Optics;
use self::rays::{Ray, Rays};
pub(crate) use self::sensor::through_sensor;
use self::shadow::ShadowMap;
use self::shape::Hit;
pub(crate) use self::shape::{Shape, Solid};

/// Red, green and blue from 0 to 1. A surface's colour is as a screen shows it in full light.
pub(crate) type Colour = Vector3<f32>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Light {
    /// The direction toward the lamp, which is far away.
    pub toward: Vector3<f32>,
    pub lamp: Colour,
    /// The light that comes from all around.
    pub ambient: Colour,
    /// The lamp's reflection in a level surface, at its brightest.
    pub glare: Colour,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Scene {
    pub solids: Vec<Solid>,
    /// The colour of the wooden table top, at z = 0.
    pub ground: Colour,
    pub cloth: Option<Cloth>,
    pub light: Light,
}

/// Matt checks on the ground, all round a bare rectangle.
#[derive(Debug, PartialEq)]
pub(crate) struct Cloth {
    pub middle: Vector2<f32>,
    /// Half the rectangle's sides.
    pub bare: Vector2<f32>,
    pub check: f32,
    pub colours: [Colour; 2],
}

/// The sharp picture through a lens at `pose`.
pub(crate) fn picture(scene: &Scene, optics: &Optics, pose: &Isometry3<f64>) -> RgbImage {
    let ([width, height], rays) = (optics.lens.size, Rays::perspective(optics, pose));
    let nearest = rays.nearest(&scene.solids);
    let seen_from: Vec<Rays> =
        scene.solids.iter().map(|solid| rays.in_frame(&solid.pose)).collect();
    let shadows = ShadowMap::new(scene, height);

    // A row goes through each pass in turn: short loops over many pixels keep the processor busy,
    // where one long loop would wait on its own divisions.
    let mut picture = RgbImage::new(width, height);
    let (mut hits, mut lamplight) = (Vec::new(), Vec::new());
    for (y, row) in (0..).zip(picture.chunks_exact_mut(3 * width as usize)) {
        let on_solid = |x| {
            let index = nearest.solid(x, y)?;
            let hit = scene.solids[index].hit(&seen_from[index].at(x, y))?;
            Some(Hit { normal: scene.solids[index].pose.rotation * hit.normal, ..hit })
        };
        let hit = |x| on_solid(x).unwrap_or_else(|| on_ground(&rays.at(x, y), scene));
        hits.clear();
        hits.extend((0..width).map(hit));

        let lit =
            |(x, hit): (u32, &Hit)| shadows.light_at(&rays.at(x, y).at(hit.distance), &hit.normal);
        lamplight.clear();
        lamplight.extend((0..).zip(&hits).map(lit));

        for (x, ((pixel, hit), &lit)) in
            (0..).zip(row.chunks_exact_mut(3).zip(&hits).zip(&lamplight))
        {
            let shown = scene.light.shade(hit, lit, &rays.at(x, y)) * 255.0;
            pixel.copy_from_slice(&[shown.x as u8, shown.y as u8, shown.z as u8]);
        }
    }
    picture
}

impl Light {
    /// How `hit` looks along `ray`, when the share `lit` of the lamp's light reaches it.
    fn shade(&self, hit: &Hit, lit: f32, ray: &Ray) -> Colour {
        // The corners of a picture get less light, by this much of the lens's cos² falloff.
        const VIGNETTE: f32 = 0.6;
        /// The standard deviation of the lamp's reflection, in radians.
        const GLOSS: f32 = 0.05;
        let direct = self.lamp * (hit.normal.dot(&self.toward).max(0.0) * lit);
        // Upright faces see only half of the ceiling.
        let light = direct + self.ambient * (0.75 + 0.25 * hit.normal.z);
        let cosine_squared = ray.direction.norm_squared().recip();
        let mirrored = Vector3::new(ray.direction.x, ray.direction.y, -ray.direction.z);
        let off_lamp = (1.0 - mirrored.dot(&self.toward) * cosine_squared.sqrt()) / (GLOSS * GLOSS);
        // This is close to a Gaussian, and much quicker.
        let shine =
            if hit.normal.z > 0.99 { (1.0 - off_lamp / 4.0).max(0.0).powi(4) * lit } else { 0.0 };
        // A screen's gamma is close to 2, so a colour is the square root of its light.
        let sent = hit.colour.component_mul(&hit.colour).component_mul(&light) + self.glare * shine;
        (sent * (1.0 - VIGNETTE + VIGNETTE * cosine_squared)).map(f32::sqrt)
    }
}

fn on_ground(ray: &Ray, scene: &Scene) -> Hit {
    const HORIZON: f32 = 100.0;
    let distance = if ray.direction.z < 0.0 { -ray.origin.z / ray.direction.z } else { HORIZON };
    let point = ray.at(distance);
    if let Some(cloth) = &scene.cloth
        && let way = point.xy() - cloth.middle
        && (way.abs() - cloth.bare).max() > 0.0
    {
        // Only what is quite level shines.
        const MATT: f32 = 0.98;
        let checks = way.map(|along| (along / cloth.check).floor() as i32).sum();
        return Hit {
            distance,
            normal: Vector3::z() * MATT,
            colour: cloth.colours[checks as usize % 2],
        };
    }
    let ripple = |phase: f32| ((phase - (phase as i32) as f32).abs() - 0.5).abs();
    let across = point.x + 0.012 * ripple(point.y * 3.1 + point.x * 5.0);
    let grain = 0.93 + 0.1 * ripple(across * 37.0) + 0.07 * ripple(across * 163.0);
    Hit { distance, normal: Vector3::z(), colour: scene.ground * grain }
}
