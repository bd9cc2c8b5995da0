<?xml version="1.0"?>
<!-- A 5-DOF arm with a moving jaw. Joint origins and limits are the SO-101's; the shapes are
     plain boxes and cylinders that stand in for its printed parts. Metres and radians. -->
<robot name="so101">
  <material name="graphite"><color rgba="0.2 0.21 0.23 1"/></material>
  <material name="servo"><color rgba="0.09 0.09 0.1 1"/></material>

  <link name="base_link">
    <visual>
      <origin xyz="0.01 0 0.008"/>
      <geometry><box size="0.085 0.09 0.016"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="0.022 0 0.038"/>
      <geometry><box size="0.058 0.04 0.044"/></geometry>
      <material name="servo"/>
    </visual>
  </link>

  <joint name="shoulder_pan" type="revolute">
    <parent link="base_link"/>
    <child link="shoulder_link"/>
    <origin xyz="0.0388353 0 0.0624" rpy="3.14159265 0 -3.14159265"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.92" upper="1.92" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="shoulder_link">
    <visual>
      <origin xyz="0 0 -0.004"/>
      <geometry><cylinder radius="0.024" length="0.012"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.022 0 -0.034"/>
      <geometry><box size="0.044 0.034 0.052"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <joint name="shoulder_lift" type="revolute">
    <parent link="shoulder_link"/>
    <child link="upper_arm_link"/>
    <origin xyz="-0.0303992 -0.0182778 -0.0542" rpy="-1.57079633 -1.57079633 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.745" upper="1.745" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="upper_arm_link">
    <visual>
      <origin xyz="0 0 0.0183"/>
      <geometry><cylinder radius="0.017" length="0.046"/></geometry>
      <material name="servo"/>
    </visual>
    <visual>
      <origin xyz="-0.0563 -0.014 0.0183" rpy="0 0 0.2438"/>
      <geometry><box size="0.116 0.024 0.038"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <joint name="elbow_flex" type="revolute">
    <parent link="upper_arm_link"/>
    <child link="lower_arm_link"/>
    <origin xyz="-0.11257 -0.028 0" rpy="0 0 1.57079633"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.69" upper="1.69" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="lower_arm_link">
    <visual>
      <origin xyz="0 0 0.0183"/>
      <geometry><cylinder radius="0.017" length="0.046"/></geometry>
      <material name="servo"/>
    </visual>
    <visual>
      <origin xyz="-0.0675 0.0026 0.0183" rpy="0 0 -0.0385"/>
      <geometry><box size="0.135 0.022 0.034"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <joint name="wrist_flex" type="revolute">
    <parent link="lower_arm_link"/>
    <child link="wrist_link"/>
    <origin xyz="-0.1349 0.0052 0" rpy="0 0 -1.57079633"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.658" upper="1.658" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="wrist_link">
    <visual>
      <origin xyz="0 0 0.0181"/>
      <geometry><cylinder radius="0.015" length="0.042"/></geometry>
      <material name="servo"/>
    </visual>
    <visual>
      <origin xyz="0 -0.032 0.0181"/>
      <geometry><box size="0.026 0.056 0.03"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="wrist_link"/>
    <child link="gripper_link"/>
    <origin xyz="0 -0.0611 0.0181" rpy="1.57079633 0.0486795 3.14159265"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.744" upper="2.841" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="gripper_link">
    <visual>
      <origin xyz="0.005 0 -0.019"/>
      <geometry><box size="0.046 0.03 0.036"/></geometry>
      <material name="servo"/>
    </visual>
    <visual>
      <origin xyz="-0.0109 0 -0.0676"/>
      <geometry><box size="0.006 0.012 0.061"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <!-- The inner face of the fixed finger's tip. Its z axis points out of the hand. -->
  <joint name="tool_joint" type="fixed">
    <parent link="gripper_link"/>
    <child link="tool"/>
    <origin xyz="-0.0079 -0.000218 -0.0981274" rpy="0 3.14159265 0"/>
  </joint>
  <link name="tool"/>

  <!-- It looks between the fingers at where they will close. Its z axis is the optical one. -->
  <joint name="palm_camera_joint" type="fixed">
    <parent link="tool"/>
    <child link="palm_camera"/>
    <origin xyz="-0.017 0.042 -0.06" rpy="0.38 0 0"/>
  </joint>
  <link name="palm_camera">
    <visual>
      <origin xyz="0 -0.004 -0.008"/>
      <geometry><box size="0.026 0.026 0.012"/></geometry>
      <material name="servo"/>
    </visual>
  </link>

  <!-- These two point along their x axes, as ROS has it, and so out of the hand. -->
  <joint name="range_sensor_joint" type="fixed">
    <parent link="tool"/>
    <child link="range_sensor"/>
    <origin xyz="-0.015 0 -0.059" rpy="0 -1.57079633 0"/>
  </joint>
  <link name="range_sensor"/>
  <joint name="laser_joint" type="fixed">
    <parent link="tool"/>
    <child link="laser"/>
    <origin xyz="-0.012 -0.02 -0.06" rpy="0 -1.57079633 0"/>
  </joint>
  <link name="laser">
    <visual>
      <origin xyz="-0.009 0 0" rpy="0 1.57079633 0"/>
      <geometry><cylinder radius="0.004" length="0.018"/></geometry>
      <material name="servo"/>
    </visual>
  </link>

  <joint name="gripper" type="revolute">
    <parent link="gripper_link"/>
    <child link="jaw_link"/>
    <origin xyz="0.0202 0.0188 -0.0234" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.175" upper="1.745" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="jaw_link">
    <visual>
      <origin xyz="-0.0046 -0.0375 0.019" rpy="0 0 -0.2"/>
      <geometry><box size="0.006 0.076 0.012"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <!-- The inner face of the moving finger's tip: it meets the fixed one at the lower limit. -->
  <joint name="jaw_tip_joint" type="fixed">
    <parent link="jaw_link"/>
    <child link="jaw_tip"/>
    <origin xyz="-0.0152 -0.0747 0.019"/>
  </joint>
  <link name="jaw_tip"/>
</robot>
