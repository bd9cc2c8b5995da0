//! Between messages and the other crates' types. A message may hold anything, so reading can fail.

pub mod game;
pub mod guard;
pub(crate) mod journal_board;
pub mod motion;
pub mod picture;
pub mod survey;

use kibitz_bus::msg;

/// `seconds` as whole seconds and nanoseconds.
fn split(seconds: f64) -> (i32, u32) {
    let nanoseconds = (seconds * 1e9).round() as i64;
    (nanoseconds.div_euclid(1_000_000_000) as i32, nanoseconds.rem_euclid(1_000_000_000) as u32)
}

pub(crate) fn join(sec: i32, nanosec: u32) -> f64 {
    f64::from(sec) + f64::from(nanosec) * 1e-9
}

/// A time as a stamp.
pub fn stamp(seconds: f64) -> msg::Time {
    let (sec, nanosec) = split(seconds);
    msg::Time { sec, nanosec }
}

/// A stamp as a time.
pub fn seconds(stamp: msg::Time) -> f64 {
    join(stamp.sec, stamp.nanosec)
}
