//! A suction cup's pump and valve, on two pins of an Arduino that runs Firmata.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use kibitz_motion::{Arm, Switch, Trajectory};
use serialport::TTYPort;
use tracing::warn;

use crate::{Fault, Firmata, Motors, port};

const BAUD: u32 = 57_600;
const SET_PIN_MODE: u8 = 0xf4;
const OUTPUT: u8 = 1;
const SET_PIN: u8 = 0xf5;
const VERSION: u8 = 0xf9;
/// The first with [`SET_PIN`].
const OLDEST: [u8; 2] = [2, 5];
/// Opening its port resets an Arduino, which then hears nothing for about two seconds.
const BOOTING: Duration = Duration::from_secs(6);
const ASK_EVERY: Duration = Duration::from_millis(250);
/// The valve lets air into the cup for this long.
const VENTING: Duration = Duration::from_millis(200);

/// The pump and the valve. Both are switched off when this is made, and when it is dropped.
pub struct Pump {
    port: TTYPort,
    config: Firmata,
    sucks: bool,
    venting_since: Option<Instant>,
    /// When the pins were last set.
    sent: Instant,
}

impl Pump {
    /// Waits until the Arduino answers.
    pub fn open(config: &Firmata) -> Result<Self, Fault> {
        let mut port = port::open(&config.port, BAUD, ASK_EVERY, "the Arduino")?;
        match version(&mut port) {
            Some(version) if version >= OLDEST => {}
            Some([major, minor]) => {
                let problem = format!("it has Firmata {major}.{minor}, and 2.5 is needed");
                return Err(fault(config, problem, "upload a newer StandardFirmata"));
            }
            None => return Err(fault(config, "nothing answers", "upload StandardFirmata to it")),
        }
        let (config, sent) = (config.clone(), Instant::now());
        let mut pump = Self { port, config, sucks: false, venting_since: None, sent };
        pump.send().map(|()| pump)
    }

    /// Takes hold, or lets go.
    pub fn set(&mut self, switch: Switch) -> Result<(), Fault> {
        let sucks = switch.is_on();
        if sucks == std::mem::replace(&mut self.sucks, sucks) {
            return Ok(());
        }
        self.venting_since = (!sucks).then(Instant::now);
        self.send()
    }

    /// Closes the valve when it is time. Nothing is acknowledged, so it also sets the pins again now
    /// and then, which mends a lost byte or a reset.
    pub fn tend(&mut self) -> Result<(), Fault> {
        let has_vented = self.venting_since.take_if(|since| since.elapsed() >= VENTING).is_some();
        if has_vented || self.sent.elapsed() >= ASK_EVERY { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<(), Fault> {
        let pins =
            [(self.config.pump, self.sucks), (self.config.valve, self.venting_since.is_some())];
        let bytes =
            pins.map(|(pin, is_on)| [SET_PIN_MODE, pin, OUTPUT, SET_PIN, pin, is_on.into()]);
        self.sent = Instant::now();
        let written = self.port.write_all(bytes.as_flattened()).and_then(|()| self.port.flush());
        written.map_err(|error| {
            fault(&self.config, error, "switch the pump off by hand, and check the cable")
        })
    }
}

impl Drop for Pump {
    fn drop(&mut self) {
        (self.sucks, self.venting_since) = (false, None);
        if let Err(fault) = self.send() {
            warn!("{fault}");
        }
    }
}

fn fault(config: &Firmata, problem: impl std::fmt::Display, mend: &str) -> Fault {
    Fault::new(format!("the pump's Arduino on {}", config.port.display()), problem, mend)
}

fn version(port: &mut TTYPort) -> Option<[u8; 2]> {
    let (start, mut heard) = (Instant::now(), Vec::new());
    while start.elapsed() < BOOTING {
        port.write_all(&[VERSION]).ok()?;
        let mut bytes = [0; 64];
        heard.extend(port.read(&mut bytes).map_or(&[][..], |count| &bytes[..count]));
        let is_report = |three: &&[u8]| three[0] == VERSION && three[1..].is_ascii();
        if let Some(report) = heard.windows(3).find(is_report) {
            return Some([report[1], report[2]]);
        }
    }
    None
}

/// An arm's motors, and a pump that stands for its last joint.
pub struct WithPump<M> {
    /// They move every joint but the last, and pass over its positions.
    pub motors: M,
    /// The pump.
    pub pump: Pump,
    /// The arm.
    pub arm: Arm,
}

impl<M: Motors> Motors for WithPump<M> {
    fn sense(&mut self) -> Result<Option<Vec<f64>>, Fault> {
        self.pump.tend()?;
        let joint = &self.arm.joints()[self.arm.gripper()];
        let vacuum = if self.pump.sucks { joint.upper } else { joint.lower };
        Ok(self.motors.sense()?.map(|state| self.arm.with_gripper(&state, vacuum)))
    }

    fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Fault> {
        self.motors.follow(trajectory)?;
        self.pump.set(self.arm.sucks(trajectory.end()).into())
    }

    fn cancel(&mut self) -> Result<(), Fault> {
        self.motors.cancel()
    }

    fn ailment(&self) -> Option<Fault> {
        self.motors.ailment()
    }

    fn repeat(&mut self) -> Result<(), Fault> {
        self.motors.repeat()
    }

    fn progress(&self) -> f64 {
        self.motors.progress()
    }

    fn mend_for_a_stall(&self) -> &'static str {
        self.motors.mend_for_a_stall()
    }
}
