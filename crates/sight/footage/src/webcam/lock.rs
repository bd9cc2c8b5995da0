//! Holds a camera's focus and exposure still, so that an arm in the picture changes neither.

use std::time::{Duration, SystemTime};

use linuxvideo::Device;
use linuxvideo::controls::Cid;

use super::{CameraFault, Frame, Webcam};

/// V4L2's mode for a set exposure, and the automatic one that webcams have.
const MANUAL: i32 = 1;
const APERTURE_PRIORITY: i32 = 3;
/// In tenths of a millisecond. A longer exposure would slow the camera below 30 frames a second.
const LONGEST: f64 = 330.0;
/// White paper is at this quantile of a table's picture, and should be within these levels: bright,
/// but not cut off, since its colour is taken for the light's.
const PAPER: f64 = 0.9;
const WELL_LIT: [f64; 2] = [190.0, 235.0];
/// A level is about this root of the light.
const GAMMA: f64 = 2.2;
const TRIES: usize = 6;
/// A new exposure shows after a few frames.
const DELAY: Duration = Duration::from_millis(100);

/// The exposure is automatic again when this is dropped. The focus stays, since a calibration
/// holds for one focus only.
pub(super) struct Lock(Device);

impl Lock {
    /// `None` if the camera lacks the controls, or if no set exposure gives a good picture.
    pub fn new(webcam: &Webcam) -> Result<Option<Self>, CameraFault> {
        let Ok(mut device) = Device::open(&webcam.camera.device) else { return Ok(None) };
        // Many webcams have a fixed focus, and no such control.
        drop(device.write_control_raw(Cid::FOCUS_AUTO, 0));
        if device.write_control_raw(Cid::EXPOSURE_AUTO, MANUAL).is_err() {
            return Ok(None);
        }
        // Many do not tell which exposure they had chosen, so it is found from the pictures.
        let mut lock = Self(device);
        for _ in 0..TRIES {
            let level = paper_level(&*webcam.wait_for_frame(SystemTime::now() + DELAY)?);
            if (WELL_LIT[0]..=WELL_LIT[1]).contains(&level) {
                return Ok(Some(lock));
            }
            let Ok(exposure) = lock.0.read_control_raw(Cid::EXPOSURE_ABSOLUTE) else { break };
            let change = (WELL_LIT[0].midpoint(WELL_LIT[1]) / level.max(1.0)).powf(GAMMA);
            let next = (f64::from(exposure) * change).clamp(1.0, LONGEST) as i32;
            if next == exposure || lock.0.write_control_raw(Cid::EXPOSURE_ABSOLUTE, next).is_err() {
                break;
            }
        }
        drop(lock);
        webcam.wait_for_frame(SystemTime::now() + super::WARM_UP).map(|_| None)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        drop(self.0.write_control_raw(Cid::EXPOSURE_AUTO, APERTURE_PRIORITY));
    }
}

/// A level that is cut off may stand for any amount of light, and counts as far too much.
fn paper_level(frame: &Frame) -> f64 {
    const CUT_OFF: u8 = 252;
    let mut levels = Vec::from_iter(frame.picture.pixels().map(|p| p[0].max(p[1]).max(p[2])));
    let place = (levels.len() as f64 * PAPER) as usize;
    let level = *levels.select_nth_unstable(place).1;
    f64::from(level) * if level >= CUT_OFF { 1.3 } else { 1.0 }
}
