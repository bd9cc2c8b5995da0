//! The SO-101's shape and weight, against figures from its makers' model.

use kibitz_motion::{Arm, Grasper, Scene};
use kibitz_table::Table;
use nalgebra::Point3;

fn webcam() -> (Table, Arm) {
    let table = Table::built_in("so101-webcam").unwrap();
    (table.clone(), Arm::new(&table).unwrap())
}

#[test]
fn the_fingers_end_where_the_makers_meshes_do_and_touch_at_the_lower_limit() {
    let (_, arm) = webcam();
    let gripping = arm.with_gripper(arm.park(), arm.gripper_for(0.026).unwrap());
    let past_tool =
        arm.finger_ends(&gripping).map(|end| (arm.tool_pose(&gripping).inverse() * end).z);
    assert!(
        (past_tool[0] - 0.0063).abs() < 2e-4 && (past_tool[1] - 0.008).abs() < 6e-4,
        "{past_tool:?}"
    );
    assert!((arm.gap(&arm.with_gripper(arm.park(), 0.0)) - 0.0158).abs() < 2e-4);
    assert_eq!(arm.shut(), (-0.2, 1.0));
}

#[test]
fn the_weight_on_each_joint_is_what_mujoco_finds() {
    let (_, arm) = webcam();
    for (state, expected) in [
        ([0.0; 6], [0.0, 0.5386, 0.4527, 0.1171, 0.0]),
        ([0.5, -0.4, 0.7, 1.2, 0.8, 0.3], [0.0, 0.2576, 0.335, 0.0107, 0.0002]),
    ] {
        let torques = arm.gravity_torques(&state);
        assert!(
            torques.iter().zip(expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3),
            "{torques:?}"
        );
    }
}

#[test]
fn the_fingers_stay_three_millimetres_above_the_board_and_overlap_even_the_lowest_piece() {
    let (mut table, arm) = webcam();
    (table.squares.depth, table.pieces.height) = (0.0, 0.01);
    for width in [0.02, 0.028] {
        table.pieces.width = width;
        let spot = Point3::new(0.205, 0.0, table.squares.floor);
        let pick = Grasper::new(arm.clone(), &table).unwrap().pick_up(
            arm.park(),
            spot,
            &Scene::bare(&table),
        );
        for stage in &pick.unwrap()[1..3] {
            let heights = arm.finger_ends(stage.trajectory.end()).map(|end| end.z - spot.z);
            assert!(heights.iter().all(|height| (0.003..0.006).contains(height)), "{heights:?}");
        }
    }
}

#[test]
fn a_plan_that_folds_the_hand_into_the_arm_is_refused() {
    let (table, arm) = webcam();
    let plan = arm.plan(arm.park(), &[0.0, -1.74, 1.3, 1.65, 0.0, 0.0]).unwrap();
    let error = Scene::bare(&table).check(&arm, &plan, None).unwrap_err();
    assert!(error.to_string().ends_with("would end in the arm itself"), "{error}");
}
