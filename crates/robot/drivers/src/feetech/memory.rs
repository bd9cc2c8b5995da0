//! The parts of an STS servo's memory table that kibitz uses. Words have their low byte first.

use std::ops::Range;

/// The encoder's steps in a turn.
pub(super) const TURN: i32 = 4096;

const MODEL: u8 = 3;
const LOWEST_POSITION: u8 = 9;
const HIGHEST_POSITION: u8 = 11;
const TEMPERATURE_LIMIT: u8 = 13;
const HIGHEST_VOLTAGE: u8 = 14;
const LOWEST_VOLTAGE: u8 = 15;
const FULL_TORQUE: u8 = 16;
const HOMING_OFFSET: u8 = 31;
const MODE: u8 = 33;
pub(super) const TORQUE_SWITCH: u8 = 40;
/// The goal, a word that position mode does not use, the top speed and the torque limit follow.
pub(super) const ACCELERATION: u8 = 41;
pub(super) const GOAL: u8 = 42;
const TORQUE_LIMIT: u8 = 48;
const POSITION: u8 = 56;
const VOLTAGE: u8 = 62;
const TEMPERATURE: u8 = 63;
const STATUS: u8 = 65;

/// The bits of the status byte.
pub(super) const OVERLOAD: u8 = 32;
pub(super) const ALARMS: [(u8, &str); 5] = [
    (1, "a wrong voltage"),
    (2, "a failed encoder"),
    (4, "overheating"),
    (8, "too much current"),
    (OVERLOAD, "an overload"),
];

/// What a servo keeps while it is off. kibitz never writes there.
#[derive(Debug, Clone)]
pub(crate) struct Stored {
    pub model: u16,
    pub range: [i32; 2],
    /// In °C. Above it the servo lets go.
    pub temperature_limit: u8,
    pub volts: [f64; 2],
    /// In thousandths.
    pub full_torque: u16,
    pub homing_offset: i32,
    pub mode: u8,
}

/// How a servo is now.
#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub has_torque: bool,
    pub goal: i32,
    pub torque_limit: u16,
    /// The homing offset has been taken off it by the servo.
    pub position: i32,
    pub volts: f64,
    pub temperature: u8,
    pub status: u8,
}

impl Stored {
    pub(super) const ADDRESSES: Range<u8> = MODEL..MODE + 1;

    pub(super) fn new(bytes: &[u8]) -> Self {
        let block = Block(Self::ADDRESSES.start, bytes);
        Self {
            model: block.word(MODEL),
            range: [LOWEST_POSITION, HIGHEST_POSITION].map(|at| block.word(at).into()),
            temperature_limit: block.byte(TEMPERATURE_LIMIT),
            volts: [LOWEST_VOLTAGE, HIGHEST_VOLTAGE].map(|at| block.volts(at)),
            full_torque: block.word(FULL_TORQUE),
            homing_offset: block.signed(HOMING_OFFSET, 11),
            mode: block.byte(MODE),
        }
    }
}

impl Reading {
    pub(super) const ADDRESSES: Range<u8> = TORQUE_SWITCH..STATUS + 1;

    pub(super) fn new(bytes: &[u8]) -> Self {
        let block = Block(Self::ADDRESSES.start, bytes);
        Self {
            has_torque: block.byte(TORQUE_SWITCH) == 1,
            goal: block.signed(GOAL, 15),
            torque_limit: block.word(TORQUE_LIMIT),
            position: block.signed(POSITION, 15),
            volts: block.volts(VOLTAGE),
            temperature: block.byte(TEMPERATURE),
            status: block.byte(STATUS),
        }
    }
}

/// Bytes from an address on.
struct Block<'a>(u8, &'a [u8]);

impl Block<'_> {
    fn byte(&self, address: u8) -> u8 {
        self.1[usize::from(address - self.0)]
    }

    fn word(&self, address: u8) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    /// A sign bit and a magnitude below it, not two's complement.
    fn signed(&self, address: u8, sign_bit: u8) -> i32 {
        let word = i32::from(self.word(address));
        let magnitude = word & !(1 << sign_bit);
        if word == magnitude { magnitude } else { -magnitude }
    }

    fn volts(&self, address: u8) -> f64 {
        f64::from(self.byte(address)) / 10.0
    }
}
