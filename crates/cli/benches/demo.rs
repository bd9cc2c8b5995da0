//! Times the demo and measures its memory, on Linux: `cargo bench -p kibitz --bench demo`.

use std::collections::HashMap;
use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

fn main() -> Result<()> {
    for game in ["hexapawn", "tictactoe"] {
        let (out, start) = (tempfile::tempdir()?, Instant::now());
        let mut demo = Command::new(env!("CARGO_BIN_EXE_kibitz"));
        demo.args(["demo", game, "--seed", "1", "--out"]).arg(out.path());
        let mut demo = demo.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;

        // The sum of each process's own peak, which counts shared pages many times: an upper bound.
        let (id, mut peaks) = (demo.id().to_string(), HashMap::new());
        while demo.try_wait()?.is_none() {
            let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
            let nodes = String::from_iter(
                threads.filter_map(|task| fs::read_to_string(task.path().join("children")).ok()),
            );
            for process in nodes.split_whitespace().chain([id.as_str()]) {
                peaks.extend(peak_kib(process).map(|peak| (process.to_owned(), peak)));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        ensure!(demo.wait()?.success(), "the demo of {game} failed");
        let (memory, bag) = (peaks.values().sum::<u64>() >> 10, out.path().join("bag/bag_0.mcap"));
        let (time, bag) = (start.elapsed(), fs::metadata(bag)?.len() >> 20);
        println!(
            "{game}: {time:.0?}, {memory} MiB in {} processes, a bag of {bag} MiB",
            peaks.len()
        );
    }
    Ok(())
}

fn peak_kib(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}
