//! Calibrates a robot through its drivers, in the places of the arm and the cameras' node.

use anyhow::Result;
use image::RgbImage;
use kibitz_bus::msg::{Help, RequestId};
use kibitz_bus::{Bus, Delivery, Inbox, Publisher, topics};
use kibitz_handling::{Chore, Joints, Rig, calibrate};
use kibitz_motion::{Arm, Error, Trajectory};
use kibitz_table::{Calibration, Eye, Stance, Subject, Table, Viewer};

use crate::arm::Motor;
use crate::cameras::Cameras;
use crate::convert::picture::pixels;
use crate::drivers;
use crate::journal::fresh_sequence;

/// Real drivers stamp by the wall clock, to within so many seconds. A simulator has a clock of its own.
const CLOCKS_AGREE: f64 = 24.0 * 3600.0;

/// `person` gets each chore, and returns when it is done. `progress` is told what is going on.
pub async fn run(
    [arm_bus, camera_bus]: [&Bus; 2],
    table: &Table,
    person: impl AsyncFnMut(Chore) -> Result<()>,
    progress: impl FnMut(&str),
) -> Result<Calibration> {
    let arm = Arm::nominal(table)?;
    let (motor, mut states) =
        (Motor::new(arm_bus, &arm, table)?, Inbox::of(arm_bus, topics::joint_states())?);
    let mut rig = OnBus {
        motor: &motor,
        cameras: Cameras::new(camera_bus, table, Delivery::Sensor)?,
        help: arm_bus.publisher(topics::help(Viewer::Arm))?,
        sequence: fresh_sequence(),
        person,
    };
    let listen = async {
        loop {
            motor.hear(&states.next().await);
        }
    };
    let work = async {
        motor.wait_for_rest().await;
        let is_real = (drivers::now() - motor.time()?).abs() < CLOCKS_AGREE;
        let of = Some(if is_real { Subject::Robot } else { Subject::Simulator });
        Ok(Calibration { of, ..calibrate(table, &mut rig, progress).await? })
    };
    tokio::select! {
        result = work => result,
        never = listen => never,
    }
}

struct OnBus<'a, P> {
    motor: &'a Motor<'a>,
    cameras: Cameras<'a>,
    help: Publisher<Help>,
    sequence: u32,
    person: P,
}

impl<P> OnBus<'_, P> {
    fn next_id(&mut self) -> RequestId {
        self.sequence += 1;
        RequestId { sequence: self.sequence, ..RequestId::default() }
    }
}

fn failure(error: impl Into<anyhow::Error>) -> Error {
    Error::NotSent(format!("{:#}", error.into()))
}

impl<P> Joints for OnBus<'_, P> {
    fn state(&self) -> Result<Vec<f64>, Error> {
        self.motor.state()
    }

    async fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Error> {
        self.motor.follow(trajectory).await
    }
}

impl<P: AsyncFnMut(Chore) -> Result<()>> Rig for OnBus<'_, P> {
    async fn swing(&mut self, stance: Stance) -> Result<(), Error> {
        self.cameras.swing(stance).await.map(drop).map_err(failure)
    }

    async fn photograph(&mut self, eye: Eye) -> Result<RgbImage, Error> {
        let id = self.next_id();
        self.cameras.photograph(eye, id, self.motor.time()?, pixels).await.map_err(failure)
    }

    async fn have_done(&mut self, chore: Chore) -> Result<(), Error> {
        let code = if chore == Chore::GiveCard { Help::GIVE_CARD } else { Help::TAKE_CARD };
        let help =
            Help { id: self.next_id(), words: chore.to_string(), chore: code, ..Help::default() };
        self.help.send(&help).map_err(failure)?;
        (self.person)(chore).await.map_err(failure)
    }
}
