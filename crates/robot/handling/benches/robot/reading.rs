//! Both methods of vision read the same random boards, each viewer from its own moving viewpoint.

use std::collections::HashMap;
use std::ops::Range;

use image::RgbImage;
use kibitz_sim::World;
use kibitz_table::{Recognition, Table, Viewer};
use kibitz_vision::{Appearance, Shot};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Result, calibrated_robots, random_board, spread, timed};

const READINGS_PER_SEED: usize = 600;
/// The older method errs often enough to show it on one board in this many.
const ELLIPSES_EVERY: usize = 11;
/// Simulated seconds between readings, so that the light goes through all its changes.
const INTERVAL: f64 = 10.0;

#[derive(Default)]
struct Tally {
    readings: usize,
    misread: usize,
    second_looks: usize,
    /// Boards that were in doubt from every angle.
    unread: usize,
    times: Vec<f64>,
    place_errors: Vec<f64>,
}

/// The pictures of one board for one viewer, taken when a method first asks for that angle.
struct Pictures<'a> {
    world: &'a mut World,
    viewer: Viewer,
    taken: HashMap<u8, RgbImage>,
}

impl Pictures<'_> {
    fn shot(&mut self, table: &Table, angle: u8) -> Result<Shot<'_>> {
        let (eye, stance) = table.stance(self.viewer, angle);
        if !self.taken.contains_key(&angle) {
            self.world.swing(stance);
            self.taken.insert(angle, self.world.photograph(eye).ok_or("no camera")?);
        }
        let lens = table.lens(eye).ok_or("no lens")?;
        Ok(Shot {
            picture: &self.taken[&angle],
            lens,
            nominal_pose: table.camera_pose(eye, &stance),
        })
    }
}

pub fn run(table: &Table, seeds: Range<u64>) -> Result<()> {
    let mut tallies =
        [Recognition::Templates, Recognition::Ellipses].map(|method| (method, Tally::default()));
    let nudge_rate = table.faults.unwrap_or_default().nudge_rate;
    for (seed, robot) in calibrated_robots(table, seeds) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut world, mut table, mut viewers) = (robot.world, robot.table, Vec::new());
        for viewer in Viewer::ALL {
            let mut pictures = Pictures { world: &mut world, viewer, taken: HashMap::new() };
            let calibrate =
                |angle| Appearance::calibrate(&table, &pictures.shot(&table, angle).ok()?).ok();
            let Some(appearance) = (0..Table::ANGLES).find_map(calibrate) else {
                println!("seed {seed}: the {viewer} cannot learn the table, and is left out");
                continue;
            };
            // As in a run, each goes on looking from the last angle that was clear.
            viewers.push((viewer, appearance, [0; 2]));
        }
        for (reading, viewer) in (0..READINGS_PER_SEED).zip((0..viewers.len()).cycle()) {
            world.arrange(&random_board(&table, &mut rng));
            world.wait(INTERVAL);
            if rng.random_bool(nudge_rate) {
                world.nudge();
            }
            let (truth, pieces) = (world.board(), Vec::from_iter(world.pieces()));
            let (viewer, appearance, angles) = &mut viewers[viewer];
            let mut pictures =
                Pictures { world: &mut world, viewer: *viewer, taken: HashMap::new() };
            let has_crosses = !table.has_kinds() && table.arm.fingertips.is_some();
            let methods = if has_crosses && reading % ELLIPSES_EVERY == 0 { 2 } else { 1 };
            for ((method, tally), angle) in tallies.iter_mut().zip(angles).take(methods) {
                table.vision.method = *method;
                let (mut looks, mut board) = (0, None);
                while board.is_none() && looks < Table::ANGLES {
                    *angle = (*angle + u8::from(looks > 0)) % Table::ANGLES;
                    let shot = pictures.shot(&table, *angle)?;
                    let scan = timed(&mut tally.times, || appearance.read(&table, &shot)).ok();
                    let error = |seen: &kibitz_table::Sighting| {
                        pieces
                            .iter()
                            .map(|p| (p.spot - seen.spot).xy().norm())
                            .fold(f64::MAX, f64::min)
                    };
                    tally
                        .place_errors
                        .extend(scan.iter().flat_map(|scan| &scan.survey.pieces).map(error));
                    (looks, board) = (looks + 1, scan.and_then(|scan| scan.board().ok()));
                }
                tally.readings += 1;
                tally.second_looks += usize::from(looks > 1);
                tally.unread += usize::from(board.is_none());
                tally.misread += usize::from(board.is_some_and(|board| board != truth));
            }
        }
        let Tally { readings, misread, second_looks, .. } = tallies[0].1;
        eprintln!(
            "to seed {seed}: {readings} readings, {misread} misread, {second_looks} second looks"
        );
    }
    for (method, Tally { readings, misread, second_looks, unread, times, place_errors }) in
        tallies.into_iter().filter(|(_, tally)| tally.readings > 0)
    {
        println!(
            "{method:?}: {readings} readings, {misread} misread, {second_looks} with a second look, {unread} left in doubt"
        );
        println!("  ms a frame: {}", spread(times, 1e3));
        println!("  error in a piece's place, mm: {}", spread(place_errors, 1e3));
    }
    Ok(())
}
