//! The head, and the pictures that the cameras take.

use std::sync::Arc;

use image::RgbImage;
use kibitz_motion::Sensor;
use kibitz_table::{Eye, Lens, Stance};
use nalgebra::Isometry3;

use super::World;
use crate::render::{self, Optics};
use crate::scene;

/// Seconds from one frame to the next, at the least.
const FRAME_TIME: f64 = 1.0 / 30.0;
/// The faults' blur is for a picture of this width, and the guard's small one gets its share.
const USUAL_WIDTH: f64 = 640.0;
/// A camera's pan and tilt stop this share as far off as the pendulum does.
const AIM_ERROR: f64 = 0.4;

/// What becomes of a frame on its way from the camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It comes.
    Prompt,
    /// An earlier one comes before it.
    Late,
    /// It never comes.
    Lost,
}

/// A sharp picture, and all that it depends on. Several viewers look in turn at a table on which
/// nothing has moved, so the last is kept.
#[derive(Debug)]
pub(super) struct Rendering {
    subject: (render::Scene, Lens, Isometry3<f64>),
    picture: RgbImage,
}

impl World {
    /// Where the head's motors say that they are.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Sends the head to `stance`. It stops near there, and never twice in the same place.
    pub fn swing(&mut self, stance: Stance) {
        let Some(pendulum) = &self.table.pendulum else { return };
        let limit = if pendulum.baseline.is_some() { Stance::AIM_LIMIT } else { 0.0 };
        let angle = stance.angle.clamp(-pendulum.swing, pendulum.swing);
        let aims = stance.aims.map(|aim| aim.map(|turn| turn.clamp(-limit, limit)));
        self.time += (angle - self.stance.angle).abs() / pendulum.speed;
        self.stance = Stance { angle, aims };

        let error = self.table.simulation.pendulum_error;
        let aims =
            aims.map(|aim| aim.map(|turn| turn + self.noise.within(limit.min(error * AIM_ERROR))));
        self.true_stance = Stance { angle: angle + self.noise.within(error), aims };
    }

    /// Where the optical frame of `eye` really is, if the table has that camera.
    pub fn camera_pose(&self, eye: Eye) -> Option<Isometry3<f64>> {
        match eye {
            Eye::Palm => self.arm.sensor_pose(Sensor::PalmCamera, &self.with_lag(&self.state)),
            _ => Some(self.table.camera_pose(eye, &self.true_stance) * self.cameras.get(&eye)?.1),
        }
    }

    /// What becomes of the next frame.
    pub fn fate(&mut self) -> Fate {
        match [self.faults.loss_rate, self.faults.late_rate].map(|rate| self.noise.chance(rate)) {
            [true, _] => Fate::Lost,
            [_, true] => Fate::Late,
            _ => Fate::Prompt,
        }
    }

    /// What `eye` sees, if the table has that camera.
    pub fn photograph(&mut self, eye: Eye) -> Option<RgbImage> {
        self.wait(FRAME_TIME);
        let (optics, pose) = (self.cameras.get(&eye)?.0.clone(), self.camera_pose(eye)?);
        Some(self.expose(&optics, &pose, 1.0))
    }

    /// What the guard's camera sees now, if there is one. It never stops, so this takes no time.
    pub fn guard_frame(&mut self) -> Option<RgbImage> {
        let (optics, pose) = self.guard_camera.clone()?;
        Some(self.expose(&optics, &pose, f64::from(optics.lens.size[0]) / USUAL_WIDTH))
    }

    fn expose(&mut self, optics: &Optics, pose: &Isometry3<f64>, blur_scale: f64) -> RgbImage {
        let subject = (self.scene(), optics.lens, *pose);
        let rendering =
            self.rendering.take().filter(|last| last.subject == subject).unwrap_or_else(|| {
                Arc::new(Rendering { picture: render::picture(&subject.0, optics, pose), subject })
            });
        let sharp = self.rendering.insert(rendering).picture.clone();
        let is_shaken = self.noise.chance(self.faults.shake_rate);
        let most = if is_shaken { self.faults.shake } else { self.faults.blur };
        let blur = [0; 2].map(|_| self.noise.between(0.0, most) * blur_scale);
        render::through_sensor(sharp, blur, self.table.simulation.pixel_noise, &mut self.noise)
    }

    fn scene(&self) -> render::Scene {
        let (Self { table, looks, .. }, [board, caches @ ..]) = (self, &self.trays.0);
        let arm = self.arm.visuals(&self.with_lag(&self.state));
        let mut solids = Vec::from_iter(arm.iter().map(scene::arm_part));
        solids.extend(self.card.into_iter().flat_map(|card| scene::card(self.tool_pose() * card)));
        solids.extend(self.laser_dot().map(scene::laser_dot));
        solids.extend(self.pieces.iter().flat_map(|p| scene::piece(p.kind, &p.pose, table, looks)));
        solids.push(scene::board(board, table, looks));
        let caches = caches.iter().filter(|_| !scene::is_goban(table));
        solids.extend(caches.map(|cache| scene::tray(cache, table, looks)));
        if let Some((course, tips)) = self.course.as_ref().and_then(|c| Some((c, c.at(self.time)?)))
        {
            solids.extend(course.person.solids(&tips));
        }
        solids.extend(scene::marks(table));
        render::Scene {
            solids,
            ground: looks.table,
            cloth: table.guard().map(|guard| scene::cloth(table, guard)),
            light: looks.light_at(self.time, &self.faults),
        }
    }
}
