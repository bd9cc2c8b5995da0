use std::fmt::Display;

use kibitz_footage::webcam::CameraFault;

/// Something that is wrong with the robot, and what a person can do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {problem}; {mend}")]
pub struct Fault {
    /// As in `servo 3 (elbow_flex)`.
    pub subject: String,
    /// What is wrong with it.
    pub problem: String,
    /// How to mend it.
    pub mend: String,
}

impl Fault {
    /// A fault in these words.
    pub fn new(subject: impl Display, problem: impl Display, mend: impl Display) -> Self {
        Self { subject: subject.to_string(), problem: problem.to_string(), mend: mend.to_string() }
    }

    /// That of a command that cannot be followed.
    pub fn refusal(cause: kibitz_motion::Error) -> Self {
        Self::new("a command", cause, "the arm ignores it")
    }
}

impl From<CameraFault> for Fault {
    fn from(CameraFault { subject, problem, mend }: CameraFault) -> Self {
        Self { subject, problem, mend }
    }
}
