//! One STS3215, after Feetech's memory table for STS servos.

use std::f64::consts::TAU;

pub const MODEL: usize = 3;
pub const ID: usize = 5;
pub const MIN_ANGLE: usize = 9;
pub const MAX_ANGLE: usize = 11;
pub const MAX_TORQUE: usize = 16;
pub const PHASE: usize = 18;
pub const OFFSET: usize = 31;
pub const MODE: usize = 33;
pub const TORQUE_SWITCH: usize = 40;
pub const GOAL: usize = 42;
pub const SPEED: usize = 46;
pub const TORQUE_LIMIT: usize = 48;
pub const POSITION: usize = 56;
pub const VOLTAGE: usize = 62;
pub const TEMPERATURE: usize = 63;
pub const STATUS: usize = 65;

pub const STEPS_PER_RADIAN: f64 = 4096.0 / TAU;
/// Steps a second without a load.
const TOP_SPEED: f64 = 3400.0;
/// Seconds in which the position loop closes most of an error.
const LAG: f64 = 0.04;
/// Thousandths of the full torque for each step of error.
const STIFFNESS: f64 = 16.0;
/// Held against something with more than this many thousandths of its torque, it overheats.
const SAFE_PUSH: f64 = 300.0;
const DEGREES_A_SECOND: f64 = 100.0;

pub struct Servo {
    pub name: &'static str,
    pub memory: [u8; 87],
    /// The joint's true position, in the URDF's radians.
    pub angle: f64,
    /// What the encoder gives at the URDF's zero, before the offset is taken off.
    pub encoder_at_zero: f64,
    /// -1 for a servo that is mounted the other way round.
    pub direction: f64,
    /// The angles between which the joint is free. Narrow them for an obstacle or a piece.
    pub stops: [f64; 2],
    /// How hard it presses on a stop now, in thousandths of its torque.
    pub push: f64,
    /// Radians by which a load keeps it below its goal.
    pub sag: f64,
    pub heat: f64,
    pub is_plugged_in: bool,
}

impl Servo {
    /// As it leaves the factory.
    pub fn new(name: &'static str, id: u8, stops: [f64; 2], encoder_at_zero: f64) -> Self {
        let mut servo = Self {
            name,
            memory: [0; 87],
            angle: 0.0,
            encoder_at_zero,
            direction: 1.0,
            stops,
            push: 0.0,
            sag: 0.0,
            heat: 31.0,
            is_plugged_in: true,
        };
        let limits = [(13, 70), (14, 80), (15, 40)];
        for (address, byte) in [(ID, id), (PHASE, 12), (VOLTAGE, 74)].into_iter().chain(limits) {
            servo.memory[address] = byte;
        }
        for (address, word) in [(MODEL, 777), (MAX_ANGLE, 4095), (MAX_TORQUE, 1000)] {
            servo.set_word(address, word);
        }
        servo.restart();
        servo
    }

    /// As after a dip in its power.
    pub fn restart(&mut self) {
        self.memory[TORQUE_SWITCH..POSITION].fill(0);
        self.set_word(TORQUE_LIMIT, self.word(MAX_TORQUE));
    }

    /// What `lerobot-calibrate` does, if the joint is held at `middle` when it asks for that.
    pub fn calibrate(&mut self, middle: f64) {
        self.set_word(OFFSET, 0);
        self.set_signed(OFFSET, 11, self.reading_at(middle) as i32 - 2047);
        let [low, high] = self.stops;
        let sweep = (0..=400).map(|i| self.reading_at(low + (high - low) * f64::from(i) / 400.0));
        let (min, max) =
            sweep.fold((4095, 0), |(min, max), at| (min.min(at as u16), max.max(at as u16)));
        let (min, max) = if self.name == "wrist_roll" { (0, 4095) } else { (min, max) };
        self.set_word(MIN_ANGLE, min);
        self.set_word(MAX_ANGLE, max);
    }

    pub fn has_torque(&self) -> bool {
        self.memory[TORQUE_SWITCH] == 1
    }

    pub fn word(&self, address: usize) -> u16 {
        u16::from(self.memory[address]) | u16::from(self.memory[address + 1]) << 8
    }

    pub fn set_word(&mut self, address: usize, word: u16) {
        self.memory[address..address + 2].copy_from_slice(&word.to_le_bytes());
    }

    pub fn signed(&self, address: usize, sign_bit: u32) -> i32 {
        let word = i32::from(self.word(address));
        (word % (1 << sign_bit)) * if word >> sign_bit == 1 { -1 } else { 1 }
    }

    pub fn set_signed(&mut self, address: usize, sign_bit: u32, value: i32) {
        self.set_word(address, value.unsigned_abs() as u16 | u16::from(value < 0) << sign_bit);
    }

    /// With bit 4 of its phase set, it counts on through the seam.
    fn reading_at(&self, angle: f64) -> f64 {
        let encoder = self.encoder_at_zero + self.direction * angle * STEPS_PER_RADIAN;
        let reading = encoder.round().rem_euclid(4096.0) - f64::from(self.signed(OFFSET, 11));
        if self.memory[PHASE] & 16 == 0 { reading.rem_euclid(4096.0) } else { reading }
    }

    pub fn read(&mut self, address: usize, length: usize) -> Vec<u8> {
        self.set_signed(POSITION, 15, self.reading_at(self.angle) as i32);
        self.memory[TEMPERATURE] = self.heat as u8;
        self.memory[address..address + length].to_vec()
    }

    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        self.memory[address..address + bytes.len()].copy_from_slice(bytes);
    }

    /// It heads for its goal by the numbers, and so never through the seam.
    pub fn advance(&mut self, seconds: f64) {
        self.push = 0.0;
        if !self.has_torque() {
            return;
        }
        let [min, max] = [MIN_ANGLE, MAX_ANGLE].map(|address| i32::from(self.word(address)));
        let error = f64::from(self.signed(GOAL, 15).clamp(min, max))
            - self.reading_at(self.angle + self.sag);
        let speed = if self.word(SPEED) == 0 { TOP_SPEED } else { self.word(SPEED).into() };
        let reach = speed.min(TOP_SPEED) * seconds;
        let steps = (error * (1.0 - (-seconds / LAG).exp())).clamp(-reach, reach);
        let free = self.angle + self.direction * steps / STEPS_PER_RADIAN;
        self.angle = free.clamp(self.stops[0], self.stops[1]);
        if self.angle != free {
            self.push = (error.abs() * STIFFNESS).min(self.word(TORQUE_LIMIT).into());
        }
        if self.push > SAFE_PUSH && self.name == "gripper" {
            self.heat += DEGREES_A_SECOND * seconds;
        }
    }
}
