<?xml version="1.0"?>
<package format="3">
  <name>tf2_msgs</name>
  <version>0.0.0</version>
  <description>For tests: the one message of tf2_msgs that kibitz uses, which the wheels lack.</description>
  <maintainer email="kibitz@example.invalid">The kibitz contributors</maintainer>
  <license>MIT</license>
  <depend>geometry_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
