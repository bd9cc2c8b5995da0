//! The remedy for sag, on servos that are only arithmetic.

use kibitz_motion::{Arm, Trim};
use kibitz_table::Table;

const OVER_THE_BOARD: [f64; 6] = [0.0, -0.2, 0.5, 1.27, 0.0, 0.2];

/// Where the arm ends, and its last command, if its servos come to rest as `servos` says.
fn settle(from: &[f64], goal: &[f64], servos: impl Fn(&mut [f64])) -> (Vec<f64>, Vec<f64>) {
    let arm = Arm::new(&Table::built_in("so101").unwrap()).unwrap();
    let mut trim = Trim::new(&arm);
    trim.restart(&arm, from, goal);
    loop {
        let mut reached = trim.command(&arm, goal);
        servos(&mut reached);
        if !trim.adjust(&arm, goal, &reached) {
            return (reached, trim.command(&arm, goal));
        }
    }
}

#[test]
fn any_sag_up_to_what_was_measured_is_made_up_for() {
    for sag in (-13..=13).map(|step| f64::from(step) * 0.005) {
        let (reached, _) = settle(&[0.0; 6], &OVER_THE_BOARD, |at| at[2] += sag);
        assert!((reached[2] - OVER_THE_BOARD[2]).abs() < 0.004, "{sag}: {reached:?}");
    }
}

#[test]
fn a_blocked_joint_is_not_left_pushing() {
    let (_, command) = settle(&[0.0; 6], &OVER_THE_BOARD, |at| at[0] = at[0].min(-0.015));
    assert!(command[0].abs() < 1e-9, "{command:?}");
}

#[test]
fn a_hand_that_rests_on_something_is_not_pushed_down_but_one_that_sags_is_lifted() {
    let (_, command) = settle(&OVER_THE_BOARD, &OVER_THE_BOARD, |at| at[1] -= 0.01);
    assert_eq!(command, OVER_THE_BOARD);
    let (reached, _) = settle(&OVER_THE_BOARD, &OVER_THE_BOARD, |at| at[1] += 0.01);
    assert!((reached[1] - OVER_THE_BOARD[1]).abs() < 1e-9);
}
