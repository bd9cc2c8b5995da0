//! Answers each request with a picture that was taken after it came.

use std::time::{Duration, SystemTime};

use anyhow::Result;
use kibitz_bus::msg::{CameraInfo, FrameRequest, Header, Image, Time};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_footage::webcam::{Camera, CameraFault, Frame, Webcam};
use kibitz_table::Eye;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::now;
use crate::convert::picture::frame_message;
use crate::convert::{seconds, stamp};

/// While nothing is asked, the camera is described this often.
const IDLE: Duration = Duration::from_millis(200);
/// A camera that has failed is tried again this often.
const RETRY: Duration = Duration::from_secs(1);
/// The most seconds that a frame is waited for.
const LONGEST_WAIT: f64 = 10.0;

pub(super) struct CameraDriver {
    camera: Camera,
    webcam: Webcam,
    info: CameraInfo,
    requests: Inbox<FrameRequest>,
    frames: Publisher<Image>,
    infos: Publisher<CameraInfo>,
}

impl CameraDriver {
    /// `info` gives the pictures their size, and the name of their frame.
    pub async fn open(bus: &Bus, camera: &Camera, eye: Eye, info: CameraInfo) -> Result<Self> {
        Ok(Self {
            camera: camera.clone(),
            webcam: connect(camera, [info.width, info.height]).await??,
            info,
            requests: Inbox::of(bus, topics::frame_request(eye))?,
            frames: bus.publisher(topics::frame(eye))?,
            infos: bus.publisher(topics::camera_info(eye))?,
        })
    }

    pub async fn serve(mut self) -> Result<()> {
        loop {
            let (fault, size) = (self.answer().await?, [self.info.width, self.info.height]);
            self.webcam = reconnect(self.webcam, &fault, &self.camera, size).await?;
        }
    }

    /// Answers requests until the camera fails.
    async fn answer(&mut self) -> Result<CameraFault> {
        let mut waiting: Option<(FrameRequest, SystemTime)> = None;
        loop {
            let pause = if waiting.is_some() { Webcam::POLL } else { IDLE };
            match timeout(pause, self.requests.next()).await {
                // A repeat must not put off the answer, or a slow camera would never give one.
                Ok(request) if waiting.as_ref().is_some_and(|(asked, _)| *asked == request) => {}
                Ok(request) => {
                    let wait = (seconds(request.not_before) - now()).clamp(0.0, LONGEST_WAIT);
                    waiting = Some((request, SystemTime::now() + Duration::from_secs_f64(wait)));
                    continue;
                }
                Err(_) if waiting.is_none() => drop(self.describe(stamp(now()))?),
                Err(_) => {}
            }
            let since = waiting.as_ref().map_or_else(SystemTime::now, |&(_, since)| since);
            match self.webcam.frame_since(since) {
                Ok(Some(frame)) if waiting.take().is_some() => self.send(&frame)?,
                Ok(_) => {}
                Err(fault) => return Ok(fault),
            }
        }
    }

    fn send(&self, frame: &Frame) -> Result<()> {
        let time = stamp(frame.exposed.duration_since(SystemTime::UNIX_EPOCH)?.as_secs_f64());
        let header = self.describe(time)?;
        Ok(self.frames.send(&frame_message(frame.picture.clone(), header))?)
    }

    fn describe(&self, stamp: Time) -> Result<Header> {
        let header = Header { stamp, ..self.info.header.clone() };
        self.infos.send(&CameraInfo { header: header.clone(), ..self.info.clone() })?;
        Ok(header)
    }
}

pub(super) async fn connect(
    camera: &Camera,
    size: [u32; 2],
) -> Result<Result<Webcam, CameraFault>> {
    let camera = camera.clone();
    Ok(spawn_blocking(move || Webcam::open(&camera, size)).await?)
}

/// Waits for a camera that has failed: a loose cable should not end a game.
pub(super) async fn reconnect(
    failed: Webcam,
    fault: &CameraFault,
    camera: &Camera,
    size: [u32; 2],
) -> Result<Webcam> {
    warn!("{fault}");
    // Its process has the device until it is gone.
    drop(failed);
    loop {
        sleep(RETRY).await;
        if let Ok(webcam) = connect(camera, size).await? {
            warn!("the camera {} is back", camera.device.display());
            return Ok(webcam);
        }
    }
}
