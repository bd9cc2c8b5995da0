//! What `kibitz doctor` finds out about the hardware. Nothing here writes to a servo.

use std::fmt::Display;
use std::time::SystemTime;

use kibitz_footage::webcam::{Camera, Webcam};
use kibitz_motion::Arm;

use crate::feetech::{Line, Servo, calibration};
use crate::{Drive, Fault, Feetech, Robot};

/// The result of one check.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// What was checked, as in `servo 3 (elbow_flex)`.
    pub subject: String,
    /// How it is, or what is wrong with it.
    pub found: String,
    /// How to mend it, if anything is wrong.
    pub mend: Option<String>,
}

impl Finding {
    /// That all is well with `subject`.
    pub fn ok(subject: impl Display, found: impl Display) -> Self {
        Self { subject: subject.to_string(), found: found.to_string(), mend: None }
    }

    /// Whether nothing is wrong.
    pub fn is_ok(&self) -> bool {
        self.mend.is_none()
    }
}

impl From<Fault> for Finding {
    fn from(Fault { subject, problem, mend }: Fault) -> Self {
        Self { subject, found: problem, mend: Some(mend) }
    }
}

/// The calibration file, the port and each servo. An arm on ros2_control has none of them.
pub fn arm(robot: &Robot, arm: &Arm) -> Vec<Finding> {
    let mappings = match robot.mappings(arm) {
        Ok(mappings) => mappings,
        Err(fault) => return vec![fault.into()],
    };
    let Drive::Feetech(config) = &robot.drive else {
        let found = "not checked here: the table node checks the controller when it starts";
        return vec![Finding::ok("ros2_control", found)];
    };
    let (servos, line) = (calibration::read(config, arm, &mappings), Line::open(config));
    let mut findings = vec![
        match &servos {
            Ok(_) => Finding::ok(config.calibration.display(), "it fits the URDF"),
            Err(fault) => fault.clone().into(),
        },
        match &line {
            Ok(_) => Finding::ok(port(config), format!("it opens at {} baud", config.baud)),
            Err(fault) => fault.clone().into(),
        },
    ];
    if let (Ok(servos), Ok(mut line)) = (servos, line) {
        findings.extend(each_servo(config, &servos, &mut line));
    }
    findings
}

fn port(config: &Feetech) -> String {
    format!("port {}", config.port.display())
}

fn each_servo(config: &Feetech, servos: &[Servo], line: &mut Line) -> Vec<Finding> {
    let answers = Vec::from_iter(servos.iter().map(|servo| line.ask(servo.id)));
    if answers.iter().all(Option::is_none) {
        let mend = "plug in the arm's power supply, as USB does not feed the servos, and check \
                    `port` and `baud`";
        return vec![
            Fault::new("the servos", format!("none answers on {}", port(config)), mend).into(),
        ];
    }
    let check = |(servo, answer): (&Servo, Option<_>)| {
        let (stored, now) = answer.ok_or_else(|| servo.silence())?;
        let (model, at) = (servo.inspect(&stored, &now)?, servo.radians(now.position));
        let found = format!("{model}, {:.1} V, {} °C, at {at:.3} rad", now.volts, now.temperature);
        Ok::<_, Fault>(Finding::ok(servo, found))
    };
    servos.iter().zip(answers).map(check).map(|found| found.unwrap_or_else(Into::into)).collect()
}

/// Whether `camera` opens at a width and height, and shows a live picture that is not black.
pub fn camera(camera: &Camera, size: [u32; 2]) -> Finding {
    let look = || {
        let webcam = Webcam::open(camera, size)?;
        let frame = webcam.wait_for_frame(SystemTime::now())?;
        if frame.is_black() {
            return Err(webcam.darkness());
        }
        let ([width, height], light) = (size, frame.brightness());
        let exposure = if webcam.is_locked() { "a locked" } else { "its own" };
        let found = format!(
            "{width}×{height}, live, with {exposure} exposure and a brightness of {light:.0} of 255"
        );
        Ok(Finding::ok(camera.subject(), found))
    };
    look().unwrap_or_else(|fault| Fault::from(fault).into())
}
