//! An Arduino with StandardFirmata, from Firmata's protocol.md, on a pseudo-terminal.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serialport::{SerialPort, TTYPort};

#[derive(Default)]
pub struct Pins {
    /// The level of each pin that is an output.
    pub outputs: BTreeMap<u8, bool>,
    /// Every change of a level.
    pub changes: Vec<(u8, bool)>,
}

pub struct Arduino {
    pub port: PathBuf,
    pins: Arc<Mutex<Pins>>,
    _theirs: TTYPort,
}

impl Arduino {
    /// It is deaf while its bootloader runs.
    pub fn new(version: [u8; 2], booting: Duration) -> Self {
        let ((mut ours, theirs), pins) = (TTYPort::pair().unwrap(), Arc::<Mutex<Pins>>::default());
        let (shared, start) = (Arc::downgrade(&pins), Instant::now());
        std::thread::spawn(move || {
            let (mut message, mut byte) = (Vec::new(), [0]);
            while let Some(pins) = shared.upgrade() {
                if ours.read_exact(&mut byte).is_err() || start.elapsed() < booting {
                    continue;
                }
                // A byte with its top bit set begins a command.
                message.truncate(if byte[0] < 0x80 { 2 } else { 0 });
                message.push(byte[0]);
                let mut pins = pins.lock().unwrap();
                match message[..] {
                    [0xf9] => ours.write_all(&[0xf9, version[0], version[1]]).unwrap(),
                    [0xf4, pin, 1] => drop(pins.outputs.entry(pin).or_default()),
                    [0xf5, pin, level] if pins.outputs.get(&pin) == Some(&(level == 0)) => {
                        pins.outputs.insert(pin, level != 0);
                        pins.changes.push((pin, level != 0));
                    }
                    _ => {}
                }
            }
        });
        Self { port: theirs.name().unwrap().into(), pins, _theirs: theirs }
    }

    pub fn pins(&self) -> MutexGuard<'_, Pins> {
        self.pins.lock().unwrap()
    }

    /// Waits until just these pins are high, and calls `meanwhile` until then.
    pub fn await_high(&self, wanted: &[u8], mut meanwhile: impl FnMut()) {
        let start = Instant::now();
        let high = || Vec::from_iter(self.pins().outputs.iter().filter(|p| *p.1).map(|p| *p.0));
        while high() != wanted {
            assert!(start.elapsed() < Duration::from_secs(20), "{:?} are high", high());
            meanwhile();
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
