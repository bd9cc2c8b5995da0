//! The camera that watches for hands.

use nalgebra::{Isometry3, Point3};

use crate::head::facing;
use crate::{Guard, Lens, Table};

impl Table {
    /// Its guard, if a person is at the table.
    pub fn guard(&self) -> Option<&Guard> {
        self.guard.as_ref().filter(|_| self.person)
    }
}

impl Guard {
    /// Its camera's lens, roughly.
    pub fn lens(&self) -> Lens {
        Lens::ideal([self.camera.width, self.camera.height], self.camera.focal_length)
    }

    /// From its optical frame to the table's, roughly. It looks straight down.
    pub fn pose(&self) -> Isometry3<f64> {
        let eye = Point3::from(self.camera.position.unwrap_or([0.0, 0.0, 1.0]));
        facing(eye, Point3::new(eye.x, eye.y, 0.0))
    }

    /// How far a hand can come before the arm stands still.
    pub fn margin(&self) -> f64 {
        self.hand_speed * (self.latency + self.braking)
    }
}
