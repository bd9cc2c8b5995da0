<?xml version="1.0"?>
<!-- A 5-DOF arm with a moving jaw. Joints and masses are the SO-101's, and the boxes are measured
     on its makers' meshes (TheRobotStudio/SO-ARM100). Metres and radians. -->
<robot name="so101">
  <material name="graphite"><color rgba="0.2 0.21 0.23 1"/></material>
  <material name="servo"><color rgba="0.09 0.09 0.1 1"/></material>

  <!-- The table top. The base's underside is below the makers' origin. -->
  <link name="base_footprint"/>
  <joint name="base_joint" type="fixed">
    <parent link="base_footprint"/>
    <child link="base_link"/>
    <origin xyz="0 0 0.0024"/>
  </joint>
  <link name="base_link">
    <inertial>
      <origin xyz="0.0137 0 0.0335"/><mass value="0.147"/>
      <inertia ixx="1.1e-4" iyy="1.4e-4" izz="1.3e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0.0211 0 0.0058"/>
      <geometry><box size="0.087 0.111 0.0164"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="0.011 0 0.0418"/>
      <geometry><box size="0.084 0.051 0.0556"/></geometry>
      <material name="graphite"/>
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
    <inertial>
      <origin xyz="-0.0308 0 -0.0253"/><mass value="0.1"/>
      <inertia ixx="8.4e-5" iyy="8.1e-5" izz="2.4e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.0192 0.00115 0.0041"/>
      <geometry><box size="0.0628 0.0551 0.0842"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.0304 0 -0.0512"/>
      <geometry><box size="0.0248 0.0396 0.0264"/></geometry>
      <material name="servo"/>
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
    <inertial>
      <origin xyz="-0.0898 -0.0084 0.0184"/><mass value="0.103"/>
      <inertia ixx="4.1e-5" iyy="1.5e-4" izz="1.4e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.0591 -0.00025 0.02015"/>
      <geometry><box size="0.1422 0.0245 0.0673"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.1126 -0.02535 0.0183"/>
      <geometry><box size="0.0248 0.0257 0.0396"/></geometry>
      <material name="servo"/>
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
    <inertial>
      <origin xyz="-0.0981 0.0032 0.0183"/><mass value="0.104"/>
      <inertia ixx="2.9e-5" iyy="1.6e-4" izz="1.5e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.05335 0 0.0202"/>
      <geometry><box size="0.1307 0.024 0.0644"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.1224 0.0052 0.0183"/>
      <geometry><box size="0.0454 0.0248 0.0396"/></geometry>
      <material name="servo"/>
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
    <inertial>
      <origin xyz="-0.0001 -0.0386 0.0281"/><mass value="0.079"/>
      <inertia ixx="3.7e-5" iyy="2.5e-5" izz="2.1e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.00215 -0.025 0.02215"/>
      <geometry><box size="0.0357 0.074 0.0623"/></geometry>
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
    <inertial>
      <origin xyz="0.0002 0.0002 -0.0252"/><mass value="0.087"/>
      <inertia ixx="2.8e-5" iyy="4.3e-5" izz="3.5e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="-0.0024 0 -0.0175"/>
      <geometry><box size="0.0656 0.048 0.037"/></geometry>
      <material name="servo"/>
    </visual>
    <visual>
      <origin xyz="-0.02425 0 -0.0502"/>
      <geometry><box size="0.0219 0.024 0.0284"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.01955 0 -0.0744"/>
      <geometry><box size="0.0159 0.0174 0.02"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.01505 0 -0.0904"/>
      <geometry><box size="0.0103 0.0144 0.012"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.01185 0 -0.1004"/>
      <geometry><box size="0.0079 0.011 0.008"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <!-- On the fixed finger's inner face, 6.3 mm short of its end. Its z axis points out of the hand. -->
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

  <!-- The lower limit is where the fingers touch. The makers' model stops 0.025 short of that. -->
  <joint name="gripper" type="revolute">
    <parent link="gripper_link"/>
    <child link="jaw_link"/>
    <origin xyz="0.0202 0.0188 -0.0234" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.2" upper="1.745" effort="1.9" velocity="2.0"/>
  </joint>
  <link name="jaw_link">
    <inertial>
      <origin xyz="-0.0016 -0.03 0.0193"/><mass value="0.012"/>
      <inertia ixx="6.6e-6" iyy="1.9e-6" izz="5.3e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.007 0.0189"/>
      <geometry><box size="0.02 0.034 0.048"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.00055 -0.043 0.0189"/>
      <geometry><box size="0.0155 0.038 0.0208"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.0039 -0.068 0.0189"/>
      <geometry><box size="0.0128 0.012 0.0142"/></geometry>
      <material name="graphite"/>
    </visual>
    <visual>
      <origin xyz="-0.00785 -0.078 0.0189"/>
      <geometry><box size="0.0089 0.008 0.0108"/></geometry>
      <material name="graphite"/>
    </visual>
  </link>

  <!-- On the moving finger's inner face, opposite the tool when a piece is between them. -->
  <joint name="jaw_tip_joint" type="fixed">
    <parent link="jaw_link"/>
    <child link="jaw_tip"/>
    <origin xyz="-0.0123 -0.0747 0.019"/>
  </joint>
  <link name="jaw_tip"/>
</robot>
