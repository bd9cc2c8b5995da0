<?xml version="1.0"?>
<launch>
  <arg name="game" default="hexapawn" description="A built-in game, or a rules file"/>
  <arg name="table" default="so101" description="A built-in table, or a table's file"/>
  <arg name="rviz" default="false" description="Show the run in rviz"/>
  <arg name="simulate" default="true" description="false leaves the table's topics to drivers"/>
  <arg name="robot" default="" description="A robot's file: with simulate:=false, its drivers run"/>
  <arg name="faults" default="none" description="realistic needs the calibration of the same seed"/>
  <arg name="calibration" default="" description="The folder from kibitz calibrate"/>
  <arg name="antagonist" default="true" description="false leaves that side to your own agent"/>
  <arg name="seed" default="0" description="Decides the games and the simulated table"/>
  <arg name="games" default="10" description="How many decisive games the wannabe watches"/>
  <arg name="watch_on" default="true" description="Then it asks its open questions"/>
  <arg name="pace" default="0" description="Simulated seconds a second; 0 is as fast as can be"/>
  <arg name="namespace" default="/" description="For all nodes and topics"/>
  <arg name="secure" default="true" description="Enforce the policy with SROS2, where that can be done"/>
  <arg name="use_sim_time" default="$(var simulate)" description="For rviz and the bag's times"/>
  <arg name="out" default="$(eval '__import__(&quot;time&quot;).strftime(&quot;kibitz-%Y%m%d-%H%M%S&quot;)')"
       description="The folder for the results; by default a new one, named after the time"/>

  <!-- It prints a new keystore's folder, or warns why there is none. -->
  <set_env name="KIBITZ_LAUNCH_ROBOT" value="$(var robot)"/>
  <let name="keystore"
       value="$(command '&quot;$(exec-in-pkg keystore kibitz)&quot; --namespace=$(var namespace) --secure=$(var secure) --simulate=$(var simulate) --antagonist=$(var antagonist)' warn)"/>
  <group scoped="false" unless="$(equals 'is $(var keystore)' 'is ')">
    <set_env name="ROS_SECURITY_KEYSTORE" value="$(var keystore)"/>
    <set_env name="ROS_SECURITY_ENABLE" value="true"/>
    <set_env name="ROS_SECURITY_STRATEGY" value="Enforce"/>
  </group>

  <group>
    <push_ros_namespace namespace="$(var namespace)"/>
    <set_parameter name="use_sim_time" value="$(var use_sim_time)"/>
    <set_parameter name="journal" value="$(var out)/journal"/>

    <!-- The run ends with the operator, which shows it, or with the simulated table. -->
    <node pkg="kibitz" exec="operator" ros_args="-e /operator" output="screen" on_exit="shutdown">
      <param name="rules" value="$(var game)" type="str"/>
      <param name="table" value="$(var table)" type="str"/>
      <param name="out" value="$(var out)" type="str"/>
    </node>
    <node pkg="kibitz" exec="table" ros_args="-e /table" on_exit="shutdown" if="$(var simulate)">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
      <param name="seed" value="$(var seed)" type="str"/>
      <param name="pace" value="$(var pace)"/>
      <param name="faults" value="$(var faults)" type="str"/>
    </node>
    <!-- A real arm parks before its node ends. -->
    <node pkg="kibitz" exec="table" ros_args="-e /table" on_exit="shutdown" sigterm_timeout="60"
          if="$(and $(not $(var simulate)) $(not $(equals 'is $(var robot)' 'is ')))">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
      <param name="robot" value="$(var robot)" type="str"/>
    </node>

    <node pkg="kibitz" exec="referee" ros_args="-e /referee" respawn="true" respawn_delay="0.5"
          if="$(var simulate)">
      <param name="rules" value="$(var game)" type="str"/>
    </node>
    <node pkg="kibitz" exec="observer" ros_args="-e /observer" respawn="true" respawn_delay="0.5">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
      <param name="out" value="$(var out)" type="str"/>
      <param name="rules" value="$(var game)" type="str"/>
      <param name="games" value="$(var games)"/>
    </node>
    <node pkg="kibitz" exec="pendulum_camera" ros_args="-e /pendulum_camera" respawn="true"
          respawn_delay="0.5">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
      <param name="reliable_frames" value="$(var simulate)"/>
    </node>
    <node pkg="kibitz" exec="vision" ros_args="-e /vision" respawn="true" respawn_delay="0.5">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
    </node>
    <node pkg="kibitz" exec="arm" ros_args="-e /arm" respawn="true" respawn_delay="0.5">
      <param name="table" value="$(var table)" type="str"/>
      <param name="calibration" value="$(var calibration)" type="str"/>
    </node>
    <node pkg="kibitz" exec="protagonist" ros_args="-e /protagonist" respawn="true" respawn_delay="0.5">
      <param name="rules" value="$(var game)" type="str"/>
      <param name="seed" value="$(var seed)" type="str"/>
    </node>
    <node pkg="kibitz" exec="antagonist" ros_args="-e /antagonist" respawn="true" respawn_delay="0.5"
          if="$(var antagonist)">
      <param name="rules" value="$(var game)" type="str"/>
      <param name="seed" value="$(var seed)" type="str"/>
    </node>
    <node pkg="kibitz" exec="wannabe" ros_args="-e /wannabe" respawn="true" respawn_delay="0.5">
      <param name="out" value="$(var out)" type="str"/>
    </node>
    <node pkg="kibitz" exec="conductor" ros_args="-e /conductor" respawn="true" respawn_delay="0.5">
      <param name="games" value="$(var games)"/>
      <param name="watch_on" value="$(var watch_on)"/>
      <param name="without" value="$(if $(var simulate) '' table,referee)" type="str"/>
    </node>

    <node pkg="rviz2" exec="rviz2" ros_args="-e /operator" if="$(var rviz)"
          args="-d $(find-pkg-share kibitz)/config/rviz/kibitz.rviz">
      <!-- Its camera display makes this name absolute, which would leave the namespace. -->
      <remap from="/camera/camera_info" to="camera/camera_info"/>
    </node>
  </group>
</launch>
