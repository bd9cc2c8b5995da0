//! Counts misread and doubtful boards on simulated tables: `cargo bench -p kibitz-vision`.

use kibitz_rules::Board;
use kibitz_sim::World;
use kibitz_table::{Table, Viewer};
use kibitz_vision::{Belief, Calibration, Shot};
use rand::{Rng, SeedableRng};

const SEEDS: u64 = 250;
const BOARDS_PER_VIEWPOINT: usize = 3;
/// Metres that a piece may stand off centre.
const SLOPPINESS: f64 = 0.003;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Table::built_in("so101").ok_or("no such table")?;
    let (mut uncalibrated, mut right, mut doubtful, mut wrong, mut worst_place) =
        (0, 0, 0, 0, 0.0_f64);
    for (seed, viewer) in (0..SEEDS).flat_map(|seed| Viewer::ALL.map(|viewer| (seed, viewer))) {
        let (mut world, mut rng) =
            (World::new(table.clone(), seed)?, rand_chacha::ChaCha8Rng::seed_from_u64(seed));
        let (pinhole, nominal_angle) = (table.camera.pinhole(), table.pendulum.viewpoint(viewer));
        world.swing(nominal_angle);
        let shot = Shot { picture: &world.photograph(), pinhole, nominal_angle };
        let Ok(calibration) =
            Calibration::new(&table, &shot).inspect_err(|e| println!("seed {seed}, {viewer}: {e}"))
        else {
            uncalibrated += 1;
            continue;
        };
        for centre in table.size().squares().map(|square| table.on_board(square)) {
            worst_place = worst_place
                .max((calibration.board_pose() * centre - world.board_pose() * centre).norm());
        }
        for _ in 0..BOARDS_PER_VIEWPOINT {
            world.arrange(
                &Board::from_fn(table.size(), |_| Belief::STATES[rng.random_range(0..3)]),
                SLOPPINESS,
            );
            world.swing(nominal_angle);
            let shot = Shot { picture: &world.photograph(), pinhole, nominal_angle };
            match calibration.read(&table, &shot).map(|reading| reading.board()) {
                Ok(Ok(board)) if board == world.board() => right += 1,
                Ok(Ok(_)) => wrong += 1,
                _ => doubtful += 1,
            }
        }
    }
    println!(
        "{uncalibrated} viewpoints failed to calibrate; squares placed within {:.2} mm",
        worst_place * 1e3
    );
    println!("boards: {right} right, {doubtful} doubtful, {wrong} wrong");
    Ok(())
}
