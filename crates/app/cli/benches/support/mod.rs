//! Measures a process and its children, on Linux.

use std::collections::HashMap;
use std::fs;

/// The peak memory of each process so far. Their sum counts shared pages many times: an upper bound.
#[derive(Default)]
pub struct Peaks(pub HashMap<String, u64>);

impl Peaks {
    pub fn note(&mut self, id: u32) {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let children =
            threads.filter_map(|task| fs::read_to_string(task.path().join("children")).ok());
        for process in format!("{id} {}", String::from_iter(children)).split_whitespace() {
            self.0.extend(peak_kib(process).map(|peak| (process.to_owned(), peak)));
        }
    }

    pub fn mib(&self) -> u64 {
        self.0.values().sum::<u64>() >> 10
    }
}

fn peak_kib(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}
