<?xml version="1.0"?>
<!-- An arm unlike the SO-101: three slides and a wrist, with a sliding finger, listed tip first. -->
<robot name="gantry">
  <link name="finger_tip"/>
  <link name="tool">
    <visual><origin xyz="-0.003 0 -0.04"/><geometry><box size="0.006 0.012 0.08"/></geometry></visual>
  </link>
  <link name="column"/>
  <link name="carriage"/>
  <link name="bridge"/>
  <link name="frame"/>
  <joint name="finger" type="prismatic">
    <parent link="tool"/><child link="finger_tip"/><axis xyz="1 0 0"/>
    <limit lower="0" upper="0.05" effort="1" velocity="0.1"/>
  </joint>
  <joint name="wrist" type="revolute">
    <parent link="column"/><child link="tool"/><origin rpy="0 3.14159265 0"/><axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="1" velocity="3"/>
  </joint>
  <joint name="z" type="prismatic">
    <parent link="carriage"/><child link="column"/><origin xyz="0 0 -0.3"/><axis xyz="0 0 1"/>
    <limit lower="0" upper="0.25" effort="1" velocity="0.3"/>
  </joint>
  <joint name="y" type="prismatic">
    <parent link="bridge"/><child link="carriage"/><axis xyz="0 1 0"/>
    <limit lower="-0.3" upper="0.3" effort="1" velocity="0.3"/>
  </joint>
  <joint name="x" type="prismatic">
    <parent link="frame"/><child link="bridge"/><origin xyz="0 0 0.3"/><axis xyz="1 0 0"/>
    <limit lower="-0.1" upper="0.4" effort="1" velocity="0.3"/>
  </joint>
</robot>
