<?xml version="1.0"?>
<launch>
  <arg name="bag" description="The bag whose pictures are read again"/>
  <arg name="out" default="kibitz-replay" description="The folder for the games and the rules"/>
  <arg name="table" default="so101" description="The table that the pictures show"/>
  <arg name="rate" default="1" description="How many times faster than it was recorded to play it"/>

  <!-- The recorded views stay out, so the wannabe hears only what vision reads now. -->
  <executable output="screen" on_exit="shutdown"
              cmd="ros2 bag play $(var bag) --rate $(var rate) --delay 5 --disable-keyboard-controls
                   --topics /turn /protagonist/outcome /antagonist/outcome /pendulum/shot
                   /pendulum/image/compressed /camera/camera_info /second_camera/camera_info"/>
  <node pkg="kibitz" exec="vision" respawn="true" respawn_delay="0.5">
    <param name="table" value="$(var table)" type="str"/>
    <param name="journal" value="$(var out)/journal"/>
  </node>
  <!-- A bag does not wait for a node to come back, so without the wannabe the replay ends. -->
  <node pkg="kibitz" exec="wannabe" output="screen" on_exit="shutdown">
    <param name="replay" value="true"/>
    <param name="out" value="$(var out)" type="str"/>
  </node>
</launch>
