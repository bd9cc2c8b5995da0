<!-- An SO-101 of a few boxes, for tests. Its joints, masses and servos have the makers' figures. -->
<mujoco model="boxes">
  <compiler angle="radian" eulerseq="XYZ"/>
  <default>
    <joint damping="0.6" frictionloss="0.052" armature="0.028"/>
    <position kp="998.22" kv="2.731" forcerange="-3.35 3.35"/>
    <default class="drawn"><geom type="box" rgba="1 0.8 0.1 1" contype="0" conaffinity="0"/></default>
    <default class="solid"><geom type="box" group="3" mass="0"/></default>
    <default class="backlash">
      <joint damping="0.01" frictionloss="0" armature="0.01" range="-0.0087 0.0087"/>
    </default>
  </default>
  <worldbody>
    <body childclass="drawn">
      <geom pos="0.02 0 0.0276" size="0.043 0.05 0.03"/>
      <body pos="0.0388353 0 0.0624" euler="3.14159265 0 3.14159265">
        <joint name="shoulder_pan" range="-1.92 1.92"/>
        <geom pos="-0.025 0 -0.03" size="0.025 0.025 0.03" mass="0.1"/>
        <body pos="-0.0303992 -0.0182778 -0.0542" euler="-1.5707963 -1.5707963 0">
          <joint name="shoulder_lift" range="-1.745 1.745"/>
          <geom pos="-0.065 -0.005 0.019" size="0.065 0.015 0.03" mass="0.13"/>
          <body pos="-0.11257 -0.028 0" euler="0 0 1.5707963">
            <joint name="elbow_flex" range="-1.69 1.69"/>
            <geom pos="-0.075 0.002 0.019" size="0.07 0.013 0.03" mass="0.125"/>
            <body pos="-0.1349 0.0052 0" euler="0 0 -1.5707963">
              <joint name="wrist_flex" range="-1.658 1.658"/>
              <geom pos="0 -0.032 0.02" size="0.015 0.03 0.028" mass="0.08"/>
              <body pos="0 -0.0611 0.0181" euler="1.5707963 0.0486795 3.14159265">
                <joint name="wrist_roll" range="-2.744 2.841"/>
                <site name="gripperframe" pos="-0.0079 0 -0.0981" group="3"/>
                <geom pos="0 0 -0.018" size="0.03 0.022 0.018" mass="0.08"/>
                <geom pos="-0.0119 0 -0.0702" size="0.004 0.005 0.0342" mass="0.007"/>
                <geom pos="-0.0119 0 -0.0702" size="0.004 0.005 0.0342" class="solid"/>
                <body pos="0.0202 0.0188 -0.0234" euler="1.5707963 0 0">
                  <joint name="gripper" range="-0.175 1.745"/>
                  <geom pos="-0.0088 -0.046 0.0189" size="0.0035 0.036 0.005" mass="0.012"/>
                  <geom pos="-0.0088 -0.046 0.0189" size="0.0035 0.036 0.005" class="solid"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position name="shoulder_pan" joint="shoulder_pan"/>
    <position name="shoulder_lift" joint="shoulder_lift"/>
    <position name="elbow_flex" joint="elbow_flex"/>
    <position name="wrist_flex" joint="wrist_flex"/>
    <position name="wrist_roll" joint="wrist_roll"/>
    <position name="gripper" joint="gripper"/>
  </actuator>
</mujoco>
