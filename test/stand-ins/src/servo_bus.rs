//! Servos on a pseudo-terminal, speaking Feetech's FT-SCS protocol.

use std::io::{ErrorKind, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

use serde_json::json;
use serialport::{SerialPort, TTYPort};

use crate::servo::{ID, MAX_ANGLE, MIN_ANGLE, OFFSET, STATUS, Servo};

const BROADCAST: u8 = 0xFE;
const PING: u8 = 1;
const READ: u8 = 2;
const WRITE: u8 = 3;
const SYNC_READ: u8 = 0x82;
const SYNC_WRITE: u8 = 0x83;

/// The gripper's position at which the jaws meet, by the makers' URDF.
pub const SHUT: f64 = -0.2;
/// Each joint's stops, and its encoder at zero. The encoder's seam lies inside the travel of all but
/// the third, and the homing offsets have both signs.
const SO101: [(&str, [f64; 2], f64); 6] = [
    ("shoulder_pan", [-2.0, 2.0], 4000.0),
    ("shoulder_lift", [-1.82, 1.82], 150.0),
    ("elbow_flex", [-1.7, 1.7], 2300.0),
    ("wrist_flex", [-1.75, 1.75], 3500.0),
    ("wrist_roll", [-2.9, 2.9], 900.0),
    ("gripper", [SHUT, 1.9], 3900.0),
];

/// What can befall a packet.
#[derive(Debug, Clone, Copy)]
pub enum Noise {
    /// The servos do not get the instruction.
    LostInstruction,
    LostAnswer,
    FlippedBit,
    CutShort,
    /// Stray bytes come before the answer.
    Chatter,
    /// The answer has a wrong position, and a checksum that fits.
    Garbled,
}

pub struct Wire {
    pub servos: Vec<Servo>,
    /// What befalls the packets, one after another and round again.
    pub noise: Vec<Option<Noise>>,
    pub packets: usize,
    /// How many of them wrote to a servo.
    pub writes: usize,
    /// The joints' true angles, at each packet.
    pub history: Vec<(Instant, [f64; 6])>,
    moved: Instant,
}

/// It stops when it is dropped.
pub struct ServoBus {
    /// The path to open.
    pub port: String,
    wire: Arc<Mutex<Wire>>,
}

impl ServoBus {
    /// An arm that LeRobot has calibrated, limp in `state`.
    pub fn so101(state: [f64; 6]) -> Self {
        let servo = |i: usize| {
            let (name, stops, encoder) = SO101[i];
            let mut servo = Servo::new(name, i as u8 + 1, stops, encoder);
            servo.calibrate(stops[0].midpoint(stops[1]));
            servo.angle = state[i];
            servo
        };
        let (servos, moved) = ((0..6).map(servo).collect(), Instant::now());
        let wire =
            Wire { servos, noise: vec![None], packets: 0, writes: 0, history: vec![], moved };
        let ((ours, theirs), wire) = (TTYPort::pair().unwrap(), Arc::new(Mutex::new(wire)));
        let (port, weak) = (theirs.name().unwrap(), Arc::downgrade(&wire));
        std::thread::spawn(move || {
            // A pseudo-terminal hangs up whenever nobody has its other end.
            let _open = theirs;
            serve(ours, &weak);
        });
        Self { port, wire }
    }

    /// The servos as they are now, to look at or to tamper with.
    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        let mut wire = self.wire.lock().unwrap();
        wire.advance();
        wire
    }

    pub fn state(&self) -> [f64; 6] {
        self.wire().state()
    }

    pub fn lerobot_file(&self) -> String {
        let entry = |servo: &Servo| {
            let numbers = json!({
                "id": servo.memory[ID],
                "drive_mode": u8::from(servo.direction < 0.0),
                "homing_offset": servo.signed(OFFSET, 11),
                "range_min": servo.word(MIN_ANGLE),
                "range_max": servo.word(MAX_ANGLE),
            });
            (servo.name.to_owned(), numbers)
        };
        let entries = serde_json::Map::from_iter(self.wire().servos.iter().map(entry));
        serde_json::to_string_pretty(&entries).unwrap()
    }
}

fn serve(mut port: TTYPort, wire: &Weak<Mutex<Wire>>) {
    let (mut heard, mut chunk) = (Vec::new(), [0; 256]);
    port.set_timeout(Duration::from_millis(100)).unwrap();
    loop {
        match port.read(&mut chunk) {
            Ok(count) => heard.extend(&chunk[..count]),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            Err(error) => panic!("the servos' port has failed: {error}"),
        }
        let Some(wire) = wire.upgrade() else { return };
        while heard.len() >= 4 && heard.len() >= 4 + usize::from(heard[3]) {
            let packet = Vec::from_iter(heard.drain(..4 + usize::from(heard[3])));
            let answer = wire.lock().unwrap().answer(&packet);
            drop(port.write_all(&answer));
        }
    }
}

fn checksum(bytes: &[u8]) -> u8 {
    !(bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() as u8)
}

fn status_frame(servo: &Servo, data: &[u8]) -> Vec<u8> {
    let body = [&[servo.memory[ID], data.len() as u8 + 2, servo.memory[STATUS]], data].concat();
    [&[0xFF, 0xFF], &body[..], &[checksum(&body)]].concat()
}

impl Wire {
    pub fn state(&self) -> [f64; 6] {
        std::array::from_fn(|i| self.servos[i].angle)
    }

    fn advance(&mut self) {
        let before = std::mem::replace(&mut self.moved, Instant::now());
        let seconds = (self.moved - before).as_secs_f64();
        self.servos.iter_mut().for_each(|servo| servo.advance(seconds));
        self.history.push((self.moved, self.state()));
    }

    fn servo(&mut self, id: u8) -> Option<&mut Servo> {
        self.servos.iter_mut().find(|servo| servo.memory[ID] == id && servo.is_plugged_in)
    }

    /// The bytes that come back for an instruction frame.
    pub fn answer(&mut self, packet: &[u8]) -> Vec<u8> {
        self.advance();
        let noise = self.noise[self.packets % self.noise.len()];
        self.packets += 1;
        let [0xFF, 0xFF, id, _, instruction, ref parameters @ .., sum] = *packet else {
            return Vec::new();
        };
        if sum != checksum(&packet[2..packet.len() - 1])
            || matches!(noise, Some(Noise::LostInstruction))
        {
            return Vec::new();
        }
        self.writes += usize::from(matches!(instruction, WRITE | SYNC_WRITE));
        let mut answer =
            self.obey(id, instruction, parameters, matches!(noise, Some(Noise::Garbled)));
        let middle = answer.len() / 2;
        match noise.filter(|_| middle > 0) {
            Some(Noise::LostAnswer) => answer.clear(),
            Some(Noise::FlippedBit) => answer[middle + 1] ^= 0x10,
            Some(Noise::CutShort) => answer.truncate(middle),
            Some(Noise::Chatter) => drop(answer.splice(..0, [0x00, 0xFF, 0x7E])),
            _ => {}
        }
        answer
    }

    fn obey(&mut self, id: u8, instruction: u8, parameters: &[u8], is_garbled: bool) -> Vec<u8> {
        let read = |servo: &mut Servo, address: u8, length: u8, error: f64| {
            servo.angle += error;
            let data = servo.read(address.into(), length.into());
            servo.angle -= error;
            status_frame(servo, &data)
        };
        let answer = match (id, instruction, parameters) {
            (BROADCAST, SYNC_READ, &[address, length, ref ids @ ..]) => {
                let error = if is_garbled { 3.0 } else { 0.0 };
                let each = ids
                    .iter()
                    .filter_map(|&id| Some(read(self.servo(id)?, address, length, error)));
                Some(each.flatten().collect())
            }
            (BROADCAST, SYNC_WRITE, &[address, length, ref rest @ ..]) => {
                for part in rest.chunks(usize::from(length) + 1) {
                    if let Some(servo) = self.servo(part[0]) {
                        servo.write(address.into(), &part[1..]);
                    }
                }
                None
            }
            (_, PING, []) => self.servo(id).map(|servo| status_frame(servo, &[])),
            (_, READ, &[address, length]) => self.servo(id).map(|s| read(s, address, length, 0.0)),
            (_, WRITE, &[address, ref data @ ..]) => self.servo(id).map(|servo| {
                servo.write(address.into(), data);
                status_frame(servo, &[])
            }),
            _ => None,
        };
        answer.unwrap_or_default()
    }
}
