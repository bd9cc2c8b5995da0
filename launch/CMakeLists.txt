cmake_minimum_required(VERSION 3.18)
project(kibitz NONE)

find_package(ament_cmake_core REQUIRED)
find_program(CARGO cargo HINTS $ENV{HOME}/.cargo/bin REQUIRED)

get_filename_component(here ${CMAKE_CURRENT_SOURCE_DIR} REALPATH)
get_filename_component(root ${here} DIRECTORY)
if(DEFINED ENV{CARGO_TARGET_DIR})
  get_filename_component(target $ENV{CARGO_TARGET_DIR} ABSOLUTE BASE_DIR ${root})
else()
  set(target ${CMAKE_BINARY_DIR}/cargo)
endif()

# r2r finds ROS by AMENT_PREFIX_PATH. A changed CMAKE_PREFIX_PATH would only build OpenCV's
# bindings anew.
add_custom_target(rust ALL
  COMMAND ${CMAKE_COMMAND} -E env --unset=CMAKE_PREFIX_PATH
    ${CARGO} build --quiet --release --locked --workspace --features ros --target-dir ${target}
  WORKING_DIRECTORY ${root}
  VERBATIM)

install(PROGRAMS ${target}/release/kibitz ${target}/release/kibitz-robot DESTINATION bin)
install(PROGRAMS ${target}/release/kibitz-ros ${root}/examples/antagonist.py DESTINATION lib/kibitz)
foreach(node antagonist arm calibrate conductor guard keystore observer operator pendulum_camera protagonist referee
    table vision wannabe)
  set(link "\$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/kibitz/${node}")
  install(CODE "file(CREATE_LINK kibitz-ros \"${link}\" SYMBOLIC)")
endforeach()
install(FILES demo.launch.xml replay.launch.xml DESTINATION share/kibitz/launch)
install(DIRECTORY ${root}/config ${root}/urdf DESTINATION share/kibitz)
ament_package()
