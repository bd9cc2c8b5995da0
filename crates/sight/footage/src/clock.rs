use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

/// Seconds into a recording. As text it is like `90`, `1:30` or `0:01:30.5`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock(pub f64);

impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let add = |sum: f64, field: &str| {
            let value = field.trim().parse().ok().filter(|value| (0.0..1e7).contains(value));
            value.map(|value: f64| 60.0 * sum + value)
        };
        let seconds = text.splitn(3, ':').try_fold(0.0, add);
        seconds.map(Self).context("a time is like 90, 1:30 or 0:01:30")
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as u64;
        let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
        write!(f, "{hours}:{minutes:02}:{seconds:02}.{}", tenths % 10)
    }
}
