//! Times the demo and measures its memory, on Linux: `cargo bench -p kibitz --bench demo -- [GAME...]`.

mod support;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use self::support::Peaks;

fn main() -> Result<()> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let usual = ["hexapawn", "tictactoe", "checkers"].map(String::from);
    for game in if named.is_empty() { &usual[..] } else { &named } {
        let (out, start) = (tempfile::tempdir()?, Instant::now());
        let said = out.path().join("said");
        let mut demo = Command::new(env!("CARGO_BIN_EXE_kibitz"));
        demo.args(["demo", game, "--seed", "1", "--out"]).arg(out.path());
        let mut demo = demo.stdout(fs::File::create(&said)?).stderr(Stdio::null()).spawn()?;

        let mut peaks = Peaks::default();
        while demo.try_wait()?.is_none() {
            peaks.note(demo.id());
            std::thread::sleep(Duration::from_millis(50));
        }
        ensure!(demo.wait()?.success(), "the demo of {game} failed");
        let (memory, bag) = (peaks.mib(), out.path().join("bag/bag_0.mcap"));
        let (time, bag) = (start.elapsed(), fs::metadata(bag)?.len() >> 20);
        println!(
            "{game}: {time:.0?}, {memory} MiB in {} processes, a bag of {bag} MiB",
            peaks.0.len()
        );
        let is_result = |line: &&str| {
            ["The learned", "Games", "Boards"].iter().any(|own| line.starts_with(own))
        };
        fs::read_to_string(said)?.lines().filter(is_result).for_each(|line| println!("  {line}"));
    }
    Ok(())
}
