<?xml version="1.0"?>
<package format="3">
  <name>NAME</name>
  <version>0.0.0</version>
  <description>For tests: those of its interfaces that kibitz uses.</description>
  <maintainer email="kibitz@example.invalid">The kibitz contributors</maintainer>
  <license>MIT</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
