//! A webcam's settings, and what can be wrong with it.

use std::path::{Path, PathBuf};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// Something that is wrong with a camera, and what a person can do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {problem}; {mend}")]
pub struct CameraFault {
    /// As in `camera /dev/video0`.
    pub subject: String,
    /// What is wrong with it.
    pub problem: String,
    /// How to mend it.
    pub mend: String,
}

/// A webcam, as a robot's file describes it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// Such as `/dev/video0`.
    pub device: PathBuf,
    /// The most seconds from the start of an exposure until the kernel has the frame.
    #[serde(default = "usual_latency", deserialize_with = "latency")]
    pub latency: f64,
    /// Its pixel format, by ffmpeg's name, such as `mjpeg`.
    pub format: Option<String>,
    /// Frames a second.
    pub frame_rate: Option<std::num::NonZeroU16>,
    /// Whether to hold its focus and its exposure still.
    #[serde(default = "yes")]
    pub lock: bool,
    /// The program that reads it.
    #[serde(default = "installed_ffmpeg")]
    pub ffmpeg: PathBuf,
}

impl Camera {
    /// A webcam with the settings that a robot's file has by default, but left to follow the light.
    pub fn at(device: &Path) -> Self {
        let (latency, ffmpeg) = (usual_latency(), installed_ffmpeg());
        Self { device: device.into(), latency, format: None, frame_rate: None, lock: false, ffmpeg }
    }

    /// What messages call it.
    pub fn subject(&self) -> String {
        format!("camera {}", self.device.display())
    }
}

/// Three frames at 30 a second.
fn usual_latency() -> f64 {
    0.1
}

fn yes() -> bool {
    true
}

fn installed_ffmpeg() -> PathBuf {
    "ffmpeg".into()
}

/// Refusing a value while it is read gives the error its line.
fn latency<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    let seconds = Some(f64::deserialize(from)?).filter(|seconds| (0.0..=2.0).contains(seconds));
    seconds.ok_or_else(|| D::Error::custom("latency must be in seconds, from 0 to 2"))
}
