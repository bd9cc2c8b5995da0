//! What the hardware, or the simulator, must do.
#![expect(async_fn_in_trait, reason = "no future here is sent to another thread")]

use std::fmt;

use image::RgbImage;
use kibitz_board::Board;
use kibitz_motion::{Error, Switch, Trajectory};
use kibitz_table::{Eye, Sighting, Stance, Survey};
use nalgebra::{Isometry3, Point2, Point3};

/// The arm's motors.
pub trait Joints {
    /// Where they say that they are.
    fn state(&self) -> Result<Vec<f64>, Error>;

    /// Follows `trajectory` to its end.
    async fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Error>;
}

/// What the sensors in the hand say, of those that there are.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Feeling {
    /// The force on each fingertip, in newtons.
    pub touch: Option<[f64; 2]>,
    /// The range sensor's distance, in metres.
    pub range: Option<f64>,
}

/// An arm with its senses, for moving pieces. It gets no pixels.
pub trait Body: Joints {
    /// What vision sees from the angle with this number, or why it sees nothing.
    async fn survey(&mut self, angle: u8) -> Result<Result<Survey, String>, Error>;

    /// The pieces that the palm camera shows near `aim`, if it is taken to be at `pose`.
    async fn glance(
        &mut self,
        pose: Isometry3<f64>,
        aim: Point2<f64>,
    ) -> Result<Vec<Sighting>, Error>;

    /// What the hand feels now.
    async fn feel(&mut self) -> Result<Feeling, Error>;

    /// Switches the laser.
    fn set_laser(&mut self, switch: Switch) -> Result<(), Error>;

    /// Notes that the next piece in the hand belongs on `spot`, in case the work is broken off.
    fn note_errand(&mut self, spot: Point3<f64>) -> Result<(), Error>;

    /// Tells a person what to do, so that the board can become `target`.
    fn ask(&mut self, words: &str, target: &Board) -> Result<(), Error>;

    /// Gives the person a moment.
    async fn pause(&mut self);
}

/// Something that a person does during a calibration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    /// Holds the card for the gripper to close on.
    GiveCard,
    /// Takes it when the gripper opens.
    TakeCard,
}

impl fmt::Display for Chore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GiveCard => {
                "Tape the card's tab to the inside of the fixed finger, so that the card sticks \
                 straight out from the fingertip, printed side toward the moving finger. On a suction \
                 cup, tape it to the stem, printed side toward the tool's x axis."
            }
            Self::TakeCard => "Take the card off the hand.",
        })
    }
}

/// An arm with its cameras, for calibrating.
pub trait Rig: Joints {
    /// Sends the head to `stance`.
    async fn swing(&mut self, stance: Stance) -> Result<(), Error>;

    /// A fresh picture.
    async fn photograph(&mut self, eye: Eye) -> Result<RgbImage, Error>;

    /// Waits until a person has done `chore`.
    async fn have_done(&mut self, chore: Chore) -> Result<(), Error>;
}
