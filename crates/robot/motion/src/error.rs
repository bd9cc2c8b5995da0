#![expect(missing_docs, reason = "each case has its message")]

use kibitz_board::{Piece, Size, Square};

/// Why a URDF does not describe an arm that kibitz can drive.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("the URDF cannot be read: {0}")]
    Syntax(#[from] urdf_rs::UrdfError),
    #[error("the URDF's elements nest too deeply: the limit is {0}")]
    TooDeep(usize),
    #[error("the URDF's links do not form one tree")]
    NotATree,
    #[error("the URDF has no {0} called {1:?}")]
    Missing(&'static str, String),
    #[error("joint {0} {1}")]
    Joint(String, &'static str),
    #[error("arm.park: {0}")]
    Park(Error),
    #[error("the calibration is of another arm: this one has no joint called {0:?}")]
    Calibration(String),
}

/// Why a motion cannot be planned, or did not happen.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the hand cannot reach ({:.3}, {:.3}, {:.3}) in that orientation", .0[0], .0[1], .0[2])]
    NoIkSolution([f64; 3]),
    #[error("{joint} at {value:.3} is outside its range of {lower:.3} to {upper:.3}")]
    OutOfRange { joint: String, value: f64, lower: f64, upper: f64 },
    #[error("{joint} would move at {speed:.3} a second, and its limit is {limit:.3}")]
    TooFast { joint: String, speed: f64, limit: f64 },
    #[error("the arm has no joint called {0:?}")]
    UnknownJoint(String),
    #[error("there is no position for {0}")]
    MissingJoint(String),
    #[error("there are {positions} positions for {joints} joints")]
    WrongCount { joints: usize, positions: usize },
    #[error("a trajectory needs waypoints, at rising times within an hour")]
    BadTimes,
    #[error("{link} starts below the table top")]
    StartInCollision { link: String },
    #[error("{part} would end in {obstacle}")]
    GoalInCollision { part: String, obstacle: &'static str },
    #[error("{part} would hit {obstacle}")]
    PathInCollision { part: String, obstacle: &'static str },
    #[error("only {:.0}% of the straight path can be followed", .0 * 100.0)]
    IncompletePath(f64),
    #[error("the fingers cannot be {0:.3} m apart")]
    NoSuchGap(f64),
    #[error("the board is {wanted}, and the table's is {actual}")]
    WrongSize { wanted: Size, actual: Size },
    #[error("that takes {needed} pieces for {}, and the table has {owned}", piece.letter())]
    TooFewPieces { piece: Piece, needed: usize, owned: usize },
    #[error("{0} is a hole on only one of the board and the table")]
    WrongHoles(Square),
    #[error("{joint} is at {actual:.3}, not at {expected:.3}")]
    OffCourse { joint: String, expected: f64, actual: f64 },
    #[error("a pose needs finite numbers, and a quaternion that is not zero")]
    BadPose,
    #[error("the target is not a board")]
    NotABoard,
    #[error("neither trying again nor asking a person has helped")]
    WrongResult,
    #[error("the piece fell out of the hand")]
    Dropped,
    #[error("the arm cannot see: {0}")]
    Blind(String),
    #[error("a command could not be sent: {0}")]
    NotSent(String),
    #[error("the fingers closed on nothing")]
    MissedGrasp,
    #[error("the arm's joint states have stopped coming")]
    TimedOut,
    #[error("the arm has been told to stop")]
    Preempted,
}

impl Error {
    /// MoveIt's number for this failure.
    pub fn code(&self) -> i32 {
        match self {
            Self::IncompletePath(_) | Self::PathInCollision { .. } => -1,
            Self::TooFast { .. } | Self::BadTimes => -2,
            Self::OffCourse { .. }
            | Self::MissedGrasp
            | Self::Dropped
            | Self::WrongResult
            | Self::NotSent(_) => -4,
            Self::Blind(_) => -5,
            Self::TimedOut => -6,
            Self::Preempted => -7,
            Self::StartInCollision { .. } => -10,
            Self::GoalInCollision { .. } => -12,
            Self::BadPose
            | Self::NotABoard
            | Self::NoSuchGap(_)
            | Self::WrongSize { .. }
            | Self::WrongHoles(_)
            | Self::TooFewPieces { .. } => -16,
            Self::OutOfRange { .. }
            | Self::UnknownJoint(_)
            | Self::MissingJoint(_)
            | Self::WrongCount { .. } => -17,
            Self::NoIkSolution(_) => -31,
        }
    }
}
