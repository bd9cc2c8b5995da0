//! The URDF of a whole table: the arm's, with the head added from the table's config.

use anyhow::{Context, Result};
use kibitz_table::{Eye, Pendulum, Pose, Stance, Table};
use nalgebra::{Isometry3, Translation3};

use crate::convert::picture::frame;

/// The root frame, whatever the arm's URDF calls its own.
pub(super) const ROOT: &str = "table_top";
const BEAM: &str = "pendulum_link";

/// `base` is the root link of the arm's URDF.
pub(super) fn urdf(table: &Table, base: &str) -> Result<String> {
    let (arm, _) = table.arm.description.rsplit_once("</robot").context("the URDF has no end")?;
    let base = base.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let mount =
        table.calibration.as_ref().map_or_else(Isometry3::identity, |known| known.base.into());
    let head = match &table.pendulum {
        Some(pendulum) => self::pendulum(table, pendulum),
        None => camera(table, Eye::Main, ROOT, table.camera_pose(Eye::Main, &Stance::default())),
    };
    Ok([
        arm,
        &link(ROOT, None),
        &joint("arm_mount", [ROOT, &base], mount, None),
        &head,
        "</robot>\n",
    ]
    .concat())
}

fn pendulum(table: &Table, pendulum: &Pendulum) -> String {
    let &Pendulum { pivot: [x, y], radius, height, swing, speed, .. } = pendulum;
    let top = Translation3::new(x, y, height);
    let mut text =
        joint(Stance::JOINTS[0], [ROOT, BEAM], top.into(), Some(("0 0 1", swing, speed)));
    text += &link(BEAM, Some(([radius / 2.0, 0.0, 0.02], [radius, 0.012, 0.012])));
    let mount = |eye| top.inverse() * pendulum.mount(eye, 0.0);
    if pendulum.baseline.is_none() {
        return text + &camera(table, Eye::Main, BEAM, mount(Eye::Main));
    }
    for (eye, joints) in [Eye::Main, Eye::Second].into_iter().zip(Stance::JOINTS[1..].chunks(2)) {
        let ([pan, tilt], same) =
            ([0, 1].map(|i| format!("{}_link", joints[i])), Isometry3::identity());
        text +=
            &joint(joints[0], [BEAM, &pan], mount(eye), Some(("0 1 0", Stance::AIM_LIMIT, speed)));
        text += &joint(joints[1], [&pan, &tilt], same, Some(("1 0 0", Stance::AIM_LIMIT, speed)));
        text += &[link(&pan, None), link(&tilt, None), camera(table, eye, &tilt, same)].concat();
    }
    text
}

fn camera(table: &Table, eye: Eye, parent: &str, pose: Isometry3<f64>) -> String {
    let name = frame(table, eye);
    joint(&format!("{eye}_mount"), [parent, &name], pose, None)
        + &link(&name, Some(([0.0, 0.0, -0.012], [0.04, 0.025, 0.02])))
}

fn words(numbers: [f64; 3]) -> String {
    numbers.map(|number| number.to_string()).join(" ")
}

/// A link, with a box of some size about some middle.
fn link(name: &str, solid: Option<([f64; 3], [f64; 3])>) -> String {
    let visual = solid.map_or(String::new(), |(middle, size)| {
        format!(
            "<visual><origin xyz=\"{}\"/><geometry><box size=\"{}\"/></geometry>\
             <material name=\"{name}_grey\"><color rgba=\"0.5 0.5 0.52 1\"/></material></visual>",
            words(middle),
            words(size)
        )
    });
    format!("  <link name=\"{name}\">{visual}</link>\n")
}

/// A fixed joint, or one that turns about an axis, so far to either side and so fast.
fn joint(
    name: &str,
    [parent, child]: [&str; 2],
    origin: Isometry3<f64>,
    turn: Option<(&str, f64, f64)>,
) -> String {
    let (Pose { xyz, rpy }, kind) =
        (origin.into(), if turn.is_some() { "revolute" } else { "fixed" });
    let motion = turn.map_or(String::new(), |(axis, limit, speed)| {
        format!("<axis xyz=\"{axis}\"/><limit lower=\"-{limit}\" upper=\"{limit}\" effort=\"1\" velocity=\"{speed}\"/>")
    });
    format!(
        "  <joint name=\"{name}\" type=\"{kind}\">\n    <parent link=\"{parent}\"/><child link=\"{child}\"/>\n    \
         <origin xyz=\"{}\" rpy=\"{}\"/>{motion}\n  </joint>\n",
        words(xyz),
        words(rpy)
    )
}
