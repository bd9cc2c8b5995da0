//! The arm lays out boards in spite of mishaps, held against the simulator's truth.

use futures::executor::block_on;
use kibitz_board::{Board, Player};
use kibitz_handling::{Counts, Mover, check_reach};
use kibitz_motion::{Arm, Grasper, Scene};
use kibitz_sim::World;
use kibitz_table::{Calibration, Eye, Faults, Handling, Place, Table};
use kibitz_testbed::Simulated;
use nalgebra::Vector2;

type Change = fn(&mut Table);

const BOARDS: [&str; 4] = ["xxx/.../ooo", "o.x/xo./.xo", "xox/oxo/oxo", ".../.../..."];

fn so101() -> Table {
    Table::built_in("so101").unwrap()
}

fn realistic() -> Faults {
    so101().faults.unwrap()
}

/// A robot that knows its own flaws.
pub fn robot(mut table: Table, faults: Faults, seed: u64) -> Simulated {
    let world = World::new(table.clone(), faults, seed).unwrap();
    let camera = world.camera_pose(Eye::Main).unwrap().into();
    table.calibration = Some(Calibration { camera, ..world.flaws().clone() });
    Simulated::new(world, table)
}

/// Lays out each board, and sees that every piece ends in a place.
fn lay_out(robot: &mut Simulated, boards: &[&str]) -> Counts {
    let (table, mut counts) = (robot.table.clone(), Counts::default());
    let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
    let mut mover = Mover::new(&table, &grasper);
    for target in boards.iter().map(|board| board.parse::<Board>().unwrap()) {
        block_on(mover.lay_out(robot, &target, &mut counts)).unwrap();
        assert_eq!(robot.world.board(), target);
        for piece in robot.world.pieces() {
            let apart =
                |place| (table.locate(place, &robot.world.board_pose()) - piece.spot).xy().norm();
            assert!(
                table.places().any(|place| apart(place) < 0.6 * table.squares.radius),
                "{piece:?}"
            );
        }
    }
    counts
}

#[test]
fn without_faults_either_arm_and_either_method_needs_no_retry() {
    let urdf = |_: &str| Ok(include_str!("../../../../../test/tables/gantry.urdf").to_owned());
    let gantry =
        Table::parse(include_str!("../../../../../test/tables/gantry.toml"), urdf).unwrap();
    for method in [Handling::DeadReckoning, Handling::Servoing] {
        for (mut table, boards) in
            [(so101(), &BOARDS[..]), (gantry.clone(), &["xxxx/..../oooo", "oo.x/x.x./..o."])]
        {
            table.arm.method = method;
            let counts = lay_out(&mut robot(table, Faults::default(), 1), boards);
            assert_eq!(
                (counts.retries, counts.interventions, counts.manipulations),
                (0, 0, 2 * counts.picks)
            );
        }
    }
}

#[test]
fn every_built_in_table_is_within_reach_and_a_far_board_is_not() {
    let reach =
        |table: &Table| check_reach(table, &Grasper::new(Arm::new(table).unwrap(), table).unwrap());
    Table::built_in_names().for_each(|name| reach(&Table::built_in(name).unwrap()).unwrap());
    let mut far = so101();
    far.board.centre[0] = 0.3;
    assert!(reach(&far).unwrap_err().0.to_string().starts_with("r"));
}

#[test]
fn pieces_that_slip_and_fall_ten_times_as_often_are_found_with_or_without_the_sensors() {
    for name in ["so101", "so101-webcam"] {
        let faults = Faults { miss_rate: 0.2, drop_rate: 0.2, nudge_rate: 0.5, ..realistic() };
        let mut robot = robot(Table::built_in(name).unwrap(), faults, 1);
        let counts = lay_out(&mut robot, &BOARDS);
        assert!(
            counts.retries >= 8 && counts.interventions == 0,
            "{name}: {counts:?}, {:?}",
            robot.requests
        );
    }
}

/// The picks that miss, of an arm that stands `off` from where it thinks, with only some sensors.
fn misses(off: [f64; 3], keep: Change) -> u32 {
    let mut table = so101();
    keep(&mut table);
    let mut robot = robot(table, Faults::default(), 1);
    robot.table.calibration.as_mut().unwrap().base.xyz = off;
    let (table, mut counts) = (robot.table.clone(), Counts::default());
    let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
    // Only the picks count here: the puts are as far off, and a person may have to tidy up.
    drop(block_on(Mover::new(&table, &grasper).lay_out(
        &mut robot,
        &"x../.../...".parse().unwrap(),
        &mut counts,
    )));
    counts.misses
}

#[test]
fn each_sensor_in_the_hand_saves_a_pick_that_would_miss_without_it() {
    let cases: [([f64; 3], Change); 3] = [
        ([0.009, 0.0, 0.0], |table| (table.hand.range_sensor, table.hand.touch) = (None, false)),
        ([0.0045, -0.0045, 0.0], |table| {
            (table.hand.palm_camera, table.hand.range_sensor) = (None, None)
        }),
        ([0.0, 0.0, 0.0068], |table| (table.hand.palm_camera, table.hand.touch) = (None, false)),
    ];
    for (off, keep) in cases {
        let [with, without] =
            [keep, |table| table.hand = Default::default()].map(|hand| misses(off, hand));
        assert!(with == 0 && without > 0, "{off:?}: {with} and {without}");
    }
}

#[test]
fn a_spare_that_something_unseen_hems_in_is_passed_over_for_another() {
    let misses = [[0.018, 0.021], [0.0, 0.028], [-0.02, 0.02], [-0.028, 0.0]].map(|beside| {
        let mut robot = robot(so101(), Faults::default(), 1);
        // It knows of one o too few, and so takes that piece for nothing.
        robot.table.caches.o.pop();
        let spare = robot.table.locate(Place::Cache(Player::X, 5), &robot.world.board_pose());
        robot.world.set_by_hand(Player::O, spare.xy() + Vector2::from(beside));
        while robot.world.has_visitor() {
            robot.world.wait(1.0);
        }
        let (table, mut counts) = (robot.table.clone(), Counts::default());
        let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
        let target = "x../.../...".parse().unwrap();
        block_on(Mover::new(&table, &grasper).lay_out(&mut robot, &target, &mut counts)).unwrap();
        assert_eq!((robot.world.board(), counts.interventions), (target, 0), "{beside:?}");
        counts.misses
    });
    assert!(misses.contains(&8), "{misses:?}");
}

#[test]
fn a_person_is_asked_last_and_told_just_what_to_do() {
    let mut robot = robot(so101(), Faults { miss_rate: 1.0, ..Faults::default() }, 1);
    let counts = lay_out(&mut robot, &[".../.../..o"]);
    assert_eq!(robot.requests, ["Move the o piece from square 4 of the cache for o to r2 c2."]);
    assert_eq!((counts.misses, counts.interventions), (8 + 7, 1));
    let top = robot.table.locate(Place::Cache(Player::O, 4), &robot.world.board_pose());
    assert!((robot.pointed_at.unwrap() - top).xy().norm() < 0.003);
}

#[test]
fn the_ra605_s_wrist_is_bent_at_every_place_so_that_it_never_spins() {
    let table = Table::built_in("gomoku").unwrap();
    let grasper = Grasper::new(Arm::new(&table).unwrap(), &table).unwrap();
    for place in table.places() {
        let spot = table.locate(place, &table.nominal_board_pose());
        let pick = grasper.pick_up(grasper.arm.park(), spot, &Scene::bare(&table)).unwrap();
        for waypoint in pick.iter().flat_map(|stage| stage.trajectory.waypoints()) {
            assert!(waypoint.state[3].abs() < 0.01 && waypoint.state[4] < -0.2, "{place}");
        }
    }
}
