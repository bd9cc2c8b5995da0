//! The URDF of a whole table: the arm's, with the pendulum added from the table's config.

use anyhow::{Context, Result};
use kibitz_table::{Pendulum, Table};

use crate::convert::picture::FRAME;
use crate::pendulum_camera::JOINT;

/// The root frame, whatever the arm's URDF calls its own.
pub(super) const ROOT: &str = "table_top";

/// `base` is the root link of the arm's URDF.
pub(super) fn urdf(table: &Table, base: &str) -> Result<String> {
    let (arm, _) = table.arm.description.rsplit_once("</robot").context("the URDF has no end")?;
    let Pendulum { pivot: [x, y], radius, height, swing, speed, .. } = table.pendulum;
    let (roll, pitch, yaw) = table.pendulum.camera_pose(0.0).rotation.euler_angles();
    let base = base.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let middle = radius / 2.0;
    Ok(format!(
        r#"{arm}
  <link name="{ROOT}"/>
  <joint name="arm_mount" type="fixed">
    <parent link="{ROOT}"/>
    <child link="{base}"/>
  </joint>

  <joint name="{JOINT}" type="revolute">
    <parent link="{ROOT}"/>
    <child link="pendulum_link"/>
    <origin xyz="{x} {y} {height}"/>
    <axis xyz="0 0 1"/>
    <limit lower="-{swing}" upper="{swing}" effort="1" velocity="{speed}"/>
  </joint>
  <link name="pendulum_link">
    <visual>
      <origin xyz="{middle} 0 0.02"/>
      <geometry><box size="{radius} 0.012 0.012"/></geometry>
      <material name="pendulum_beam"><color rgba="0.7 0.7 0.72 1"/></material>
    </visual>
  </link>

  <joint name="camera_mount" type="fixed">
    <parent link="pendulum_link"/>
    <child link="{FRAME}"/>
    <origin xyz="{radius} 0 0" rpy="{roll} {pitch} {yaw}"/>
  </joint>
  <link name="{FRAME}">
    <visual>
      <origin xyz="0 0 -0.012"/>
      <geometry><box size="0.04 0.025 0.02"/></geometry>
      <material name="camera_body"><color rgba="0.1 0.1 0.1 1"/></material>
    </visual>
  </link>
</robot>
"#
    ))
}
