//! Times kibitz and Popper on the same logs. The arguments are the command that runs Popper:
//! `cargo bench -p kibitz --bench popper -- python3 PATH/TO/popper.py`.

use std::ffi::OsStr;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use kibitz_records::log;

const GAMES: [&str; 6] =
    ["tictactoe", "hexapawn", "hexapawn-a", "hexapawn-b", "hexapawn-c", "hexapawn-d"];
const SEEDS: [&str; 3] = ["1", "2", "3"];
/// kibitz is timed this often, because one run is too short to measure.
const REPEATS: u32 = 20;

/// The command's output, and how long it took.
fn run(program: impl AsRef<OsStr>, args: &[&str]) -> Result<(String, Duration)> {
    let start = Instant::now();
    let output = Command::new(program).args(args).output()?;
    ensure!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((String::from_utf8(output.stdout)?, start.elapsed()))
}

fn main() -> Result<()> {
    let popper = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let Some((program, popper_args)) = popper.split_first() else {
        println!("To compare with Popper, give the command that runs it after `--`.");
        return Ok(());
    };
    let kibitz = |args: &[&str]| run(env!("CARGO_BIN_EXE_kibitz"), args);
    println!(
        "| Game | Popper | Tasks solved | `kibitz learn` | Ratio | The learner alone | Ratio |"
    );
    for game in GAMES {
        let (mut theirs, mut command, mut learner) =
            (Duration::ZERO, Duration::ZERO, Duration::ZERO);
        let (mut tasks, mut solved) = (0, 0);
        for seed in SEEDS {
            let scratch = tempfile::tempdir()?;
            let [games, out] = ["games.jsonl", "tasks"]
                .map(|name| scratch.path().join(name).display().to_string());
            kibitz(&["selfplay", game, "--games", "10", "--seed", seed, "-o", &games])?;
            for task in kibitz(&["export", "--popper", &games, "-o", &out])?.0.lines() {
                let (said, time) = run(
                    program,
                    &Vec::from_iter(popper_args.iter().map(String::as_str).chain([task])),
                )?;
                theirs += time;
                (tasks, solved) =
                    (tasks + 1, solved + u32::from(said.contains("Precision:1.00 Recall:1.00")));
            }
            let records = log::read(&std::fs::read_to_string(&games)?)?;
            for _ in 0..REPEATS {
                command += kibitz(&["learn", &games])?.1 / REPEATS;
                let start = Instant::now();
                kibitz_learn::learn(&records)?;
                learner += start.elapsed() / REPEATS;
            }
        }
        let [theirs, command, learner] =
            [theirs, command, learner].map(|time| time / SEEDS.len() as u32);
        let [a, b] = [command, learner].map(|ours| theirs.div_duration_f64(ours));
        println!(
            "| {game} | {theirs:.2?} | {solved} of {tasks} | {command:.1?} | {a:.0} | {learner:.1?} | {b:.0} |"
        );
    }
    Ok(())
}
