<?xml version="1.0"?>
<package format="3">
  <name>kibitz_msgs</name>
  <version>0.1.0</version>
  <description>The messages and services of kibitz, a robot that learns board games by watching.</description>
  <maintainer email="kibitz@example.invalid">The kibitz contributors</maintainer>
  <license>MIT</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>builtin_interfaces</depend>
  <depend>geometry_msgs</depend>
  <depend>sensor_msgs</depend>
  <depend>trajectory_msgs</depend>
  <exec_depend>rosidl_default_runtime</exec_depend>
  <member_of_group>rosidl_interface_packages</member_of_group>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
