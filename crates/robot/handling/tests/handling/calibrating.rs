//! Calibrations, held against the flaws that the simulator drew.

use futures::executor::block_on;
use kibitz_handling::{Refusal, calibrate};
use kibitz_motion::Arm;
use kibitz_sim::World;
use kibitz_table::{Calibration, Eye, Table};
use kibitz_testbed::Simulated;
use nalgebra::{Isometry3, Point2};

type Change = fn(&mut Table);

/// Calibrates, as `known`, a robot that is really `real`.
fn run(real: &Table, known: &Table) -> (World, Result<Calibration, Refusal>) {
    let mut robot =
        Simulated::new(World::new(real.clone(), real.faults.unwrap(), 2).unwrap(), known.clone());
    let result = block_on(calibrate(known, &mut robot, |_| {}));
    (robot.world, result)
}

#[test]
fn it_finds_the_lenses_the_arm_and_the_board() {
    for table in ["so101", "so101-webcam"].map(|name| Table::built_in(name).unwrap()) {
        let (world, found) = run(&table, &table);
        let (found, truth) = (found.unwrap(), world.flaws());
        for eye in table.eyes().filter(|&eye| eye != Eye::Palm) {
            let [ours, real] = [&found, truth].map(|calibration| calibration.lenses[&eye]);
            let [a, b] = [[100.0, 100.0], [540.0, 380.0]].map(Point2::from);
            let span = |lens: kibitz_table::Lens| lens.ray(&a).angle(&lens.ray(&b));
            assert!((span(ours) / span(real) - 1.0).abs() < 0.01, "{ours:?} {real:?}");
        }
        let board = Isometry3::from(found.board.unwrap()).translation.vector.xy();
        assert!((board - world.board_pose().translation.vector).norm() < 0.0015);

        let nominal = Arm::nominal(&table).unwrap();
        let [ours, real] = [&found, truth].map(|known| nominal.clone().calibrated(known).unwrap());
        let over_board_and_cache = [
            [0.1, 0.0, 0.4, 1.17, 0.5, 0.3],
            [0.7, 0.4, -0.1, 1.27, 0.0, 0.3],
            [-0.7, 0.4, -0.1, 1.27, 0.0, 0.3],
        ];
        let error = |arm: &Arm| {
            let apart = |at: &[f64; 6]| (arm.fingertips(at)[0] - real.fingertips(at)[0]).norm();
            over_board_and_cache.iter().map(apart).fold(0.0, f64::max)
        };
        assert!((found.offsets["gripper"] - truth.offsets["gripper"]).abs() < 1e-9);
        assert!((found.base.xyz[2] - truth.base.xyz[2]).abs() < 0.0015);
        assert!(
            error(&ours) < 0.003 && error(&nominal) > 0.008,
            "{} from {}",
            error(&ours),
            error(&nominal)
        );
    }
}

#[test]
fn it_finds_a_webcam_that_is_far_from_where_the_config_has_it() {
    let known = Table::built_in("so101-webcam").unwrap();
    let mut real = known.clone();
    real.camera.position = Some([0.3, 0.15, 0.52]);
    let (world, found) = run(&real, &known);
    let apart = Isometry3::from(found.unwrap().camera).translation.vector
        - world.camera_pose(Eye::Main).unwrap().translation.vector;
    assert!(apart.norm() < 0.01, "{apart}");
}

#[test]
fn another_arm_a_shrunken_mat_and_a_camera_that_sees_no_marks_are_refused() {
    let known = Table::built_in("so101-webcam").unwrap();
    let cases: [(Change, &str); 3] = [
        (
            |real| {
                real.arm.description =
                    real.arm.description.replace("-0.1349 0.0052", "-0.1549 0.0052")
            },
            "the fit is bad",
        ),
        (
            |real| real.marks.places.as_flattened_mut().iter_mut().for_each(|v| *v *= 0.9),
            "that the mat was printed at full size",
        ),
        (|real| real.marks.dot_radius = 0.0005, "does not see four of the marks"),
    ];
    for (spoil, cause) in cases {
        let mut real = known.clone();
        spoil(&mut real);
        let refusal = run(&real, &known).1.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
