//! The robot under a table's realistic faults, on one core:
//! `cargo bench --bench robot -- [calibration|reading|handling|planning] [TABLE] [FIRST_SEED] [SEEDS]`.
//! A table is a built-in one, or the whole path of a file.

mod calibration;
mod handling;
mod planning;
mod reading;

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::time::Duration;

use futures::executor::block_on;
use kibitz_handling::calibrate;
use kibitz_sim::World;
use kibitz_table::Table;
use kibitz_testbed::{Simulated, random_board};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn(&Table, Range<u64>) -> Result<()>;

/// Nothing is tuned on these seeds.
const FIRST_SEED: u64 = 21_000;
const SEEDS: u64 = 25;

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let word = |i: usize| words.get(i).map(String::as_str);
    let name = word(1).unwrap_or("so101");
    let table = match Table::built_in(name) {
        Some(table) => table,
        None => Table::parse(&fs::read_to_string(name)?, |file| fs::read_to_string(file))?,
    };
    let first = word(2).map_or(Ok(FIRST_SEED), str::parse)?;
    let seeds = first..first + word(3).map_or(Ok(SEEDS), str::parse)?;
    let parts: [(_, Part); 4] = [
        ("planning", planning::run),
        ("calibration", calibration::run),
        ("reading", reading::run),
        ("handling", handling::run),
    ];
    let mut chosen = parts.iter().filter(|(name, _)| word(0).is_none_or(|wanted| wanted == *name));
    chosen.try_for_each(|(_, run)| run(&table, seeds.clone()))
}

/// The robot of this seed, before it is calibrated.
fn new_robot(table: &Table, seed: u64) -> Result<Simulated> {
    let faults = table.faults.ok_or("the table has no faults")?;
    Ok(Simulated::new(World::new(table.clone(), faults, seed)?, table.clone()))
}

fn calibrated_robot(table: &Table, seed: u64) -> Result<Simulated> {
    let mut robot = new_robot(table, seed)?;
    let calibration = block_on(calibrate(table, &mut robot, |_| {}));
    robot.table.calibration =
        Some(calibration.map_err(|refusal| format!("seed {seed}: {refusal}"))?);
    Ok(robot)
}

/// Each seed with its robot. One whose calibration is refused is named, and left out.
fn calibrated_robots(table: &Table, seeds: Range<u64>) -> impl Iterator<Item = (u64, Simulated)> {
    seeds.filter_map(|seed| {
        Some((seed, calibrated_robot(table, seed).inspect_err(|error| println!("{error}")).ok()?))
    })
}

/// The median, the 99th percentile and the worst, times `scale`.
fn spread(mut values: Vec<f64>, scale: f64) -> String {
    values.sort_by(f64::total_cmp);
    let at = |share: f64| {
        values
            .get((values.len().saturating_sub(1) as f64 * share) as usize)
            .map_or(f64::NAN, |v| v * scale)
    };
    let mean = values.iter().sum::<f64>() * scale / values.len() as f64;
    format!("median {:.2}, mean {mean:.2}, 99% {:.2}, worst {:.2}", at(0.5), at(0.99), at(1.0))
}

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = std::time::Instant::now();
    let result = work();
    times.push(Duration::as_secs_f64(&start.elapsed()));
    result
}
