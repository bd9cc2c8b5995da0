//! A webcam alone. With no guard, a hand shows as doubt, or as a board that does not last.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use image::RgbImage;
use kibitz_footage::Still;
use kibitz_footage::webcam::{self, Webcam};
use kibitz_people::Look;
use kibitz_reader::{Belief, Reading};
use kibitz_recording::{Aim, Eye};

use super::table::Station;
use crate::footage::WEBCAM_SIZE;

/// Between two looks: longer than a hand keeps still over a piece.
const PAUSE: Duration = Duration::from_millis(400);

type Read = Box<dyn FnMut(&RgbImage) -> Result<Look>>;

/// A webcam, and the way in which its pictures are read.
pub struct Camera {
    webcam: Webcam,
    read: Read,
}

impl Camera {
    /// Starts `device` at a width and height.
    pub fn open(
        device: &Path,
        size: [u32; 2],
        read: impl FnMut(&RgbImage) -> Result<Look> + 'static,
    ) -> Result<Self> {
        let camera = webcam::Camera::at(&std::path::absolute(device)?);
        Ok(Self { webcam: Webcam::open(&camera, size)?, read: Box::new(read) })
    }

    /// For whichever board is in sight.
    pub fn anywhere(device: &Path, aim: Aim) -> Result<Self> {
        let mut eye = Eye::new(aim.at_whole_board(), None);
        Self::open(device, WEBCAM_SIZE, move |picture| {
            let picture = eye.turn(picture.clone());
            let still =
                Still { picture, name: String::new(), scale: 1.0, is_video: false, progress: 0.0 };
            Ok(Look::of(eye.see(&still).map(|glimpse| decided(eye.reading(&glimpse)).board())))
        })
    }
}

impl Station for Camera {
    async fn look(&mut self) -> Result<Look> {
        let since = SystemTime::now() + PAUSE / 2;
        tokio::time::sleep(PAUSE).await;
        (self.read)(&self.webcam.wait_for_frame(since)?.picture)
    }
}

/// The networks seldom claim to be as sure as a table's templates do, so each of their beliefs that is not
/// doubtful is taken at its word.
fn decided(reading: Reading) -> Reading {
    let decided = |belief: Belief| match belief.is_doubtful() {
        true => belief,
        false => Belief::certain(belief.most_probable()),
    };
    Reading { beliefs: reading.beliefs.into_iter().map(decided).collect(), ..reading }
}
