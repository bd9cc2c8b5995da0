<?xml version="1.0"?>
<package format="3">
  <name>kibitz</name>
  <version>0.1.0</version>
  <description>A robot that watches a board game, writes down its rules, and plays it.</description>
  <maintainer email="kibitz@example.invalid">The kibitz contributors</maintainer>
  <license>MIT</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <build_depend>clang</build_depend>
  <build_depend>libclang-dev</build_depend>
  <build_depend>pkg-config</build_depend>
  <depend>libopencv-dev</depend>
  <depend>libsqlite3-dev</depend>
  <depend>action_msgs</depend>
  <depend>builtin_interfaces</depend>
  <depend>control_msgs</depend>
  <depend>geometry_msgs</depend>
  <depend>kibitz_msgs</depend>
  <depend>rcl</depend>
  <depend>rcl_action</depend>
  <depend>rcl_interfaces</depend>
  <depend>rcl_yaml_param_parser</depend>
  <depend>rcutils</depend>
  <depend>rmw</depend>
  <depend>rmw_implementation</depend>
  <depend>rosgraph_msgs</depend>
  <depend>rosidl_runtime_c</depend>
  <depend>sensor_msgs</depend>
  <depend>service_msgs</depend>
  <depend>shape_msgs</depend>
  <depend>std_msgs</depend>
  <depend>std_srvs</depend>
  <depend>tf2_msgs</depend>
  <depend>trajectory_msgs</depend>
  <depend>unique_identifier_msgs</depend>
  <depend>visualization_msgs</depend>
  <exec_depend>ffmpeg</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>launch_xml</exec_depend>
  <exec_depend>openssl</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2bag</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>ros2run</exec_depend>
  <exec_depend>rosbag2_storage_mcap</exec_depend>
  <exec_depend>rviz2</exec_depend>
  <exec_depend>rviz_default_plugins</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
