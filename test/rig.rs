//! The owner's guide, in MuJoCo's physics and pictures.

use std::fs;
use std::process::Command;

use crate::support::{KIBITZ, Scratch, fixture};

#[test]
fn the_guide_takes_a_sagging_arm_of_boxes_from_doctor_through_a_game() {
    let (scratch, python) = (Scratch::new(), std::env::var("KIBITZ_PYTHON").unwrap());
    let mut guide = Command::new(python);
    guide.args(["-B", "-m", "rig.guide", KIBITZ, "--soft=0", "--learn=0", "--games=1", "--out"]);
    let output = guide.arg(scratch.path("rigs")).current_dir(fixture("..")).output().unwrap();
    let said = [output.stdout, output.stderr].map(|said| String::from_utf8(said).unwrap()).concat();
    let terminal = fs::read_to_string(scratch.path("rigs/soft-0/terminal.txt")).unwrap_or_default();
    assert!(output.status.success(), "{said}{terminal}");
    assert!(!said.contains("Picks and puts: 0") && !said.contains("boards: 0"), "{said}");
    assert!(terminal.contains("with a locked exposure"), "{terminal}");

    // The exposure is automatic again, and the focus is left fixed.
    let controls = fs::read(scratch.path("rigs/soft-0/rig/controls")).unwrap();
    assert_eq!([controls[0], controls[8]], [3, 0]);
}
