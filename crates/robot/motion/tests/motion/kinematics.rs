//! Forward and inverse kinematics, paths and limits.

use std::io;

use kibitz_board::Player;
use kibitz_motion::{Arm, Error, Goal, Grasper, Roll, Scene, StopFilter, Trajectory, Waypoint};
use kibitz_table::{Sighting, Table};
use nalgebra::{Isometry3, Point3, Translation3, Vector3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SO101: &str = include_str!("../../../../../config/tables/so101.toml");
const URDF: &str = include_str!("../../../../../urdf/so101.urdf");

fn so101() -> Arm {
    Arm::new(&Table::built_in("so101").unwrap()).unwrap()
}

fn with_urdf(urdf: &str) -> Result<Arm, String> {
    let table = Table::parse(SO101, |_| io::Result::Ok(urdf.to_owned())).unwrap();
    Arm::new(&table).map_err(|error| error.to_string())
}

/// States that are above the table, and reachable from the parked one.
fn random_states(arm: &Arm) -> impl Iterator<Item = Vec<f64>> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let state =
        move || Vec::from_iter(arm.joints().iter().map(|j| rng.random_range(j.lower..j.upper)));
    std::iter::repeat_with(state).filter(|state| arm.plan(arm.park(), state).is_ok())
}

#[test]
fn at_all_zeros_the_tool_is_where_the_makers_model_has_it() {
    // Their base reaches 2.4 mm below their origin.
    let tool = so101().tool_pose(&[0.0; 6]);
    assert!(
        (tool.translation.vector - Vector3::new(0.3914, 0.0, 0.2265 + 0.0024)).norm() < 1e-4,
        "{tool}"
    );
    assert!((tool * Vector3::z() - Vector3::x()).norm() < 1e-3);
}

#[test]
fn inverse_kinematics_finds_the_poses_of_random_states() {
    let arm = so101();
    for (state, roll) in
        random_states(&arm).take(300).zip([Roll::Fixed, Roll::Free].into_iter().cycle())
    {
        let pose = arm.tool_pose(&state);
        let seed = arm.with_gripper(arm.park(), state[arm.gripper()]);
        let solution = arm.solve(&Goal { roll, ..pose.into() }, &seed).unwrap();
        let reached = arm.tool_pose(&solution);
        assert!((reached.translation.vector - pose.translation.vector).norm() < 1e-4);
        assert!((reached * Vector3::z()).angle(&(pose * Vector3::z())) < 1e-3);
        assert!(roll == Roll::Free || reached.rotation.angle_to(&pose.rotation) < 1e-3);
        assert_eq!(arm.check_range(&solution), Ok(()));
    }
}

#[test]
fn failures_have_moveits_codes() {
    let arm = so101();
    let down = |x, z| Isometry3::new(Vector3::new(x, 0.0, z), Vector3::y() * std::f64::consts::PI);
    let solve =
        |pose: Isometry3<f64>| arm.solve(&Goal { roll: Roll::Free, ..pose.into() }, arm.park());
    assert_eq!(solve(down(0.9, 0.1)).unwrap_err().code(), -31);
    assert_eq!(solve(down(0.2, -0.02)).unwrap_err().code(), -12);

    let buried = [0.0, 1.5, 0.0, 0.0, 0.0, 0.0];
    assert_eq!(arm.plan(arm.park(), &buried).unwrap_err().code(), -12);
    assert_eq!(arm.plan(&buried, arm.park()).unwrap_err().code(), -10);
    let error = arm.plan(arm.park(), &[2.5, 0.0, 0.0, 0.0, 0.0, 0.0]).unwrap_err();
    assert_eq!(error.to_string(), "shoulder_pan at 2.500 is outside its range of -1.920 to 1.920");
}

#[test]
fn plans_end_at_their_goals_within_the_speed_limits() {
    let arm = so101();
    for goal in random_states(&arm).take(100) {
        let plan = arm.plan(arm.park(), &goal).unwrap();
        assert_eq!(plan.end(), goal);
        for pair in plan.waypoints().windows(2) {
            for (i, joint) in arm.joints().iter().enumerate() {
                let speed = (pair[1].state[i] - pair[0].state[i]) / (pair[1].time - pair[0].time);
                assert!(speed.abs() <= joint.speed + 1e-9);
            }
        }
    }
}

#[test]
fn a_trajectory_that_is_too_fast_or_starts_elsewhere_is_refused() {
    let arm = so101();
    let reach_zero_at = |time| {
        let trajectory = Trajectory::new(vec![Waypoint { time, state: vec![0.0; 6] }])?;
        arm.check(&trajectory, arm.park())
    };
    assert_eq!(reach_zero_at(1.0), Ok(()));
    assert!(matches!(reach_zero_at(0.1), Err(Error::TooFast { .. })));
    assert!(matches!(reach_zero_at(0.0), Err(Error::OffCourse { .. })));
    assert_eq!(reach_zero_at(f64::NAN), Err(Error::BadTimes));
    assert_eq!(Trajectory::new(Vec::new()), Err(Error::BadTimes));
}

#[test]
fn a_straight_path_is_straight_and_says_how_far_it_got() {
    let (arm, start) = (so101(), [0.0, 0.0, 0.0, 1.57, 0.0, 0.0]);
    let tool = arm.tool_pose(&start);
    let lower = |by: f64| {
        arm.plan_lines(&start, &[Translation3::new(0.0, 0.0, -by) * tool], Roll::Fixed, |_| true)
    };
    let (path, share) = lower(0.05);
    assert_eq!((share, arm.check(&path, &start)), (1.0, Ok(())));
    for waypoint in path.waypoints() {
        let offset = arm.tool_pose(&waypoint.state).translation.vector - tool.translation.vector;
        assert!(offset.xy().norm() < 1e-4);
    }
    let (_, share) = lower(2.0 * tool.translation.z);
    assert!((0.45..=0.5).contains(&share), "{share}");
}

#[test]
fn joint_states_may_come_in_any_order_but_not_with_gaps() {
    let arm = so101();
    let names: Vec<String> = arm.names().into_iter().rev().chain(["head".to_owned()]).collect();
    let mut positions = [0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 9.0];
    assert_eq!(arm.state(&names, &positions, None), Ok(vec![0.1, 0.2, 0.3, 0.4, 0.5, 0.6]));
    assert_eq!(
        arm.state(&names, &positions, Some(arm.park())),
        Err(Error::UnknownJoint("head".into()))
    );
    positions[0] = f64::NAN;
    assert_eq!(arm.state(&names, &positions, None), Err(Error::MissingJoint("gripper".into())));
}

#[test]
fn a_stopped_arm_holds_and_can_go_on_from_where_it_is() {
    let (arm, mut filter) = (so101(), StopFilter::default());
    let plan = arm.plan(arm.park(), &[0.0; 6]).unwrap();
    let halfway = &plan.waypoints()[plan.waypoints().len() / 2].state;
    filter.stop();
    assert_eq!(
        StopFilter::halt(halfway).waypoints(),
        [Waypoint { time: 0.0, state: halfway.clone() }]
    );
    assert_eq!(filter.pass(&plan).unwrap_err().code(), -7);

    filter.release();
    let rest = plan.resumed(&arm, halfway);
    assert_eq!(
        (filter.pass(&rest).unwrap().end(), arm.check(&rest, halfway)),
        (plan.end(), Ok(()))
    );
    assert!(rest.duration() < plan.duration());
}

#[test]
fn a_trajectory_followed_in_slices_takes_as_long_and_keeps_to_the_limits() {
    let arm = so101();
    for (goal, slice) in random_states(&arm).zip([0.007, 0.033, 0.5, 100.0]) {
        let plan = arm.plan(arm.park(), &goal).unwrap();
        let (mut state, mut time, mut rest) = (arm.park().to_vec(), 0.0, Some(plan.clone()));
        while let Some(left) = rest {
            let first;
            (first, rest) = left.split(&state, slice);
            assert!(first.duration() <= slice);
            assert!(arm.least_time(&state, first.end()) <= first.duration() + 1e-9);
            (state, time) = (first.end().to_vec(), time + first.duration());
        }
        assert!(arm.least_time(&state, &goal) < 1e-9 && (time - plan.duration()).abs() < 1e-9);
    }
}

#[test]
fn a_urdf_that_is_no_arm_is_refused_with_the_cause() {
    let cases = [
        ("</robot>", "", "cannot be read"),
        ("name=\"tool\"/>", "name=\"tip\"/>", "no link called \"tool\""),
        ("<parent link=\"wrist_link\"/>", "<parent link=\"tool\"/>", "one tree"),
        ("velocity=\"2.0\"", "velocity=\"0\"", "joint shoulder_pan needs a range"),
        ("<joint name=\"gripper\"", "<joint name=\"jaw\"", "joint jaw moves neither"),
        ("lower=\"-1.745\"", "lower=\"-0.1\"", "arm.park: shoulder_lift at -1.500"),
    ];
    for (old, new, cause) in cases {
        let error = with_urdf(&URDF.replace(old, new)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_plan_names_what_it_would_hit() {
    let (table, arm) = (Table::built_in("so101").unwrap(), so101());
    let piece = Sighting {
        piece: kibitz_board::Piece::plain(Player::X),
        spot: Point3::new(0.205, 0.0, 0.008),
    };
    let scene = Scene::new(&table, &table.nominal_board_pose(), &[piece]);
    let down = |x, y, z| {
        let pose = Isometry3::new(Vector3::new(x, y, z), Vector3::y() * std::f64::consts::PI);
        arm.solve(&pose.into(), arm.park()).unwrap()
    };
    let check = |from: &[f64], to: &[f64], carried| {
        scene.check(&arm, &arm.plan(from, to).unwrap(), carried).map_err(|error| error.to_string())
    };
    let upright = vec![0.0, 0.0, -1.2, 0.0, 0.0, 0.0];
    for (goal, obstacle) in [
        (down(0.205, 0.0, 0.015), "a piece"),
        (down(0.16, 0.045, 0.005), "the board"),
        (down(0.175, 0.13, 0.005), "a cache"),
        (upright, "the pendulum"),
    ] {
        assert!(
            check(arm.park(), &goal, None)
                .unwrap_err()
                .ends_with(&format!("would end in {obstacle}"))
        );
    }
    // The fingers end up to 8 mm below the tool.
    let across = |ends: f64, carried| {
        check(&down(0.205, -0.05, ends + 0.008), &down(0.205, 0.05, ends + 0.008), carried)
    };
    assert!(across(0.018, None).unwrap_err().ends_with("would hit a piece"));
    assert_eq!(across(0.026, None), Ok(()));
    let carried = Some(Point3::new(-0.013, 0.0, 0.008));
    assert_eq!(across(0.026, carried).unwrap_err(), "the piece in the hand would hit a piece");
}

#[test]
fn the_fingers_turn_to_where_they_have_room_beside_a_touching_piece() {
    let table = Table::built_in("so101").unwrap();
    let (grasper, spot) = (Grasper::new(so101(), &table).unwrap(), Point3::new(0.205, 0.0, 0.008));
    let beside = |bearing: f64| Sighting {
        piece: kibitz_board::Piece::plain(Player::O),
        spot: spot + Vector3::new(bearing.cos(), bearing.sin(), 0.0) * table.pieces.width,
    };
    let pick = |others: &[Sighting]| {
        grasper.pick_up(
            grasper.arm.park(),
            spot,
            &Scene::new(&table, &table.nominal_board_pose(), others),
        )
    };
    for neighbour in (0..20).map(|n| beside(f64::from(n) * 0.32)) {
        let tips = grasper.arm.fingertips(pick(&[neighbour]).unwrap()[1].trajectory.end());
        assert!(
            tips.iter()
                .all(|tip| (tip - neighbour.spot).xy().norm() > table.pieces.width / 2.0 + 0.003)
        );
    }
    let ring = Vec::from_iter((0..6).map(|n| beside(f64::from(n) * std::f64::consts::FRAC_PI_3)));
    assert_eq!(pick(&ring).unwrap_err().code(), -12);
}
