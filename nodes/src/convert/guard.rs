//! The guard's word.

use kibitz_bus::msg::{Clearance, Time};
use kibitz_guard::Alarm;

fn code(verdict: Result<(), Alarm>) -> u8 {
    match verdict {
        Ok(()) => Clearance::CLEAR,
        Err(Alarm::Reach) => Clearance::REACH,
        Err(Alarm::Motion) => Clearance::MOTION,
        Err(Alarm::Skin) => Clearance::SKIN,
        Err(Alarm::Blind) => Clearance::BLIND,
        Err(Alarm::Stale) => Clearance::STALE,
    }
}

/// The message for the verdict on the frame with this `stamp`.
pub fn clearance(stamp: Time, verdict: Result<(), Alarm>) -> Clearance {
    Clearance { stamp, status: code(verdict) }
}

/// The verdict in a message. One that means nothing is an alarm.
pub fn verdict(message: &Clearance) -> Result<(), Alarm> {
    let known = Alarm::ALL.into_iter().find(|&alarm| code(Err(alarm)) == message.status);
    (message.status == Clearance::CLEAR).then_some(()).ok_or(known.unwrap_or(Alarm::Stale))
}
