<?xml version="1.0"?>
<!-- A 6-axis arm with a suction cup. Joint origins, limits and speeds are the HIWIN RA605's; the
     shapes are plain boxes and cylinders. Metres and radians. -->
<robot name="ra605">
  <material name="casting"><color rgba="0.78 0.8 0.82 1"/></material>
  <material name="cover"><color rgba="0.1 0.42 0.25 1"/></material>
  <material name="rubber"><color rgba="0.15 0.25 0.6 1"/></material>

  <link name="base_link">
    <visual>
      <origin xyz="-0.02 0 0.09"/>
      <geometry><box size="0.2 0.18 0.18"/></geometry>
      <material name="casting"/>
    </visual>
  </link>

  <!-- At zero the maker's arm faces +y. It is mounted to face the table's x. -->
  <joint name="joint_1" type="revolute">
    <parent link="base_link"/>
    <child link="link_1"/>
    <origin xyz="0 0 0.375" rpy="0 0 -1.57079633"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.8798" upper="2.8798" effort="0" velocity="6.2832"/>
  </joint>
  <link name="link_1">
    <visual>
      <origin xyz="0 0 -0.06"/>
      <geometry><cylinder radius="0.085" length="0.26"/></geometry>
      <material name="casting"/>
    </visual>
  </link>

  <joint name="joint_2" type="revolute">
    <parent link="link_1"/>
    <child link="link_2"/>
    <origin xyz="0 0.03 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-2.1817" upper="1.4835" effort="0" velocity="5.0265"/>
  </joint>
  <link name="link_2">
    <visual>
      <origin xyz="0 0 0.17"/>
      <geometry><box size="0.15 0.1 0.44"/></geometry>
      <material name="cover"/>
    </visual>
  </link>

  <joint name="joint_3" type="revolute">
    <parent link="link_2"/>
    <child link="link_3"/>
    <origin xyz="0 0 0.34"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.9599" upper="3.2289" effort="0" velocity="7.3304"/>
  </joint>
  <link name="link_3">
    <visual>
      <origin xyz="0 0.015 0.03"/>
      <geometry><box size="0.12 0.17 0.12"/></geometry>
      <material name="casting"/>
    </visual>
  </link>

  <joint name="joint_4" type="revolute">
    <parent link="link_3"/>
    <child link="link_4"/>
    <origin xyz="0 0 0.04"/>
    <axis xyz="0 1 0"/>
    <limit lower="-3.3161" upper="3.3161" effort="0" velocity="7.7493"/>
  </joint>
  <link name="link_4">
    <visual>
      <origin xyz="0 0.235 0"/>
      <geometry><box size="0.09 0.27 0.08"/></geometry>
      <material name="casting"/>
    </visual>
  </link>

  <joint name="joint_5" type="revolute">
    <parent link="link_4"/>
    <child link="link_5"/>
    <origin xyz="0 0.338 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-2.0071" upper="2.0071" effort="0" velocity="7.8540"/>
  </joint>
  <link name="link_5">
    <visual>
      <origin xyz="0 0.04 0" rpy="1.57079633 0 0"/>
      <geometry><cylinder radius="0.035" length="0.09"/></geometry>
      <material name="cover"/>
    </visual>
  </link>

  <joint name="joint_6" type="revolute">
    <parent link="link_5"/>
    <child link="link_6"/>
    <origin xyz="0 0.0865 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-6.2832" upper="6.2832" effort="0" velocity="12.5664"/>
  </joint>
  <link name="link_6">
    <visual>
      <origin xyz="0 0.135 0" rpy="1.57079633 0 0"/>
      <geometry><cylinder radius="0.005" length="0.27"/></geometry>
      <material name="casting"/>
    </visual>
  </link>

  <!-- With a short stem the forearm would hang straight down over the board, where joints 4 and 6
       are in line and the wrist spins. -->
  <joint name="cup_mount" type="fixed">
    <parent link="link_6"/>
    <child link="tool"/>
    <origin xyz="0 0.28 0" rpy="-1.57079633 0 0"/>
  </joint>
  <link name="tool">
    <visual>
      <origin xyz="0 0 -0.005"/>
      <geometry><cylinder radius="0.006" length="0.01"/></geometry>
      <material name="rubber"/>
    </visual>
  </link>

  <!-- The vacuum, from none to full. As a joint it is planned and stopped with the others. -->
  <joint name="suction" type="revolute">
    <parent link="tool"/>
    <child link="vacuum"/>
    <axis xyz="0 0 1"/>
    <limit lower="0" upper="1" effort="0" velocity="5"/>
  </joint>
  <link name="vacuum"/>
</robot>
