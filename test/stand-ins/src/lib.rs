//! Stand-ins for the hardware, written from its makers' documents. They share no code with the
//! drivers.
#![expect(missing_docs, reason = "the names are those in the makers' documents")]

pub mod arduino;
pub mod servo;
pub mod servo_bus;
pub mod webcam;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::servo_bus::ServoBus;
use crate::webcam::FakeWebcam;

/// An SO-101 and a webcam on a desk, with their files.
pub struct Bench {
    pub servos: ServoBus,
    pub webcam: FakeWebcam,
    pub folder: TempDir,
}

impl Bench {
    /// The arm is limp in `state`. The camera offers one width and height.
    pub fn new(state: [f64; 6], size: [u32; 2]) -> Self {
        let (folder, servos) = (tempfile::tempdir().unwrap(), ServoBus::so101(state));
        let bench = Self { servos, webcam: FakeWebcam::new(folder.path(), "video0", size), folder };
        bench.calibrate();
        bench
    }

    pub fn calibration(&self) -> PathBuf {
        self.folder.path().join("my_arm.json")
    }

    /// Saves the file that LeRobot would for the servos as they are now.
    pub fn calibrate(&self) {
        fs::write(self.calibration(), self.servos.lerobot_file()).unwrap();
    }

    /// Writes a robot.toml for the servos and the webcam. `more` goes on from `[feetech]`.
    pub fn robot_file(&self, more: &str) -> PathBuf {
        let port = &self.servos.port;
        self.robot_file_for(&format!(
            "[feetech]\nport = {port:?}\ncalibration = 'my_arm.json'\n{more}"
        ))
    }

    /// Writes a robot.toml for the webcam and any `arm`.
    pub fn robot_file_for(&self, arm: &str) -> PathBuf {
        let file = self.folder.path().join("robot.toml");
        fs::write(&file, format!("{arm}\n[camera]\n{}", self.webcam.settings())).unwrap();
        file
    }
}
