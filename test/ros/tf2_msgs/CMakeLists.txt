cmake_minimum_required(VERSION 3.12)
project(tf2_msgs)

foreach(package ament_cmake rosidl_default_generators geometry_msgs)
  find_package(${package} REQUIRED)
endforeach()
rosidl_generate_interfaces(${PROJECT_NAME} msg/TFMessage.msg DEPENDENCIES geometry_msgs)
ament_package()
