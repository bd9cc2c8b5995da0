//! Sends every frame of the guard's camera.

use std::time::{Duration, SystemTime};

use anyhow::Result;
use kibitz_bus::{Bus, topics};
use kibitz_footage::webcam::{Camera, Webcam};
use tokio::time::sleep;

use super::camera::{connect, reconnect};
use crate::convert::picture::guard_frame_message;
use crate::convert::stamp;

/// Far shorter than a frame.
const POLL: Duration = Duration::from_millis(2);

pub(super) struct GuardCamera<'a> {
    camera: &'a Camera,
    size: [u32; 2],
    webcam: Webcam,
}

impl<'a> GuardCamera<'a> {
    pub async fn open(camera: &'a Camera, size: [u32; 2]) -> Result<Self> {
        Ok(Self { camera, size, webcam: connect(camera, size).await?? })
    }

    /// While the camera is gone no frame comes, and so the arm stands.
    pub async fn serve(mut self, bus: &Bus) -> Result<()> {
        let (frames, mut since) = (bus.publisher(topics::guard_frame())?, SystemTime::UNIX_EPOCH);
        loop {
            match self.webcam.frame_since(since) {
                Ok(Some(frame)) => {
                    since = frame.exposed + Duration::from_nanos(1);
                    let time = frame.exposed.duration_since(SystemTime::UNIX_EPOCH)?.as_secs_f64();
                    frames.send(&guard_frame_message(frame.picture.clone(), stamp(time)))?;
                }
                Ok(None) => sleep(POLL).await,
                Err(fault) => {
                    self.webcam = reconnect(self.webcam, &fault, self.camera, self.size).await?
                }
            }
        }
    }
}
