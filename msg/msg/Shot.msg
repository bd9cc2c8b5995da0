# Says for whom the picture with the same stamp was taken, and how.

# Viewers: the agents of Turn, and the arm.
uint8 ARM=3

# Cameras.
uint8 MAIN=0
uint8 SECOND=1
uint8 PALM=2

builtin_interfaces/Time stamp
# The id of the Look or the Glance.
RequestId id
uint8 viewer
uint8 camera
# The camera's optical frame, by the angles that the pendulum or the arm was sent to.
geometry_msgs/Pose nominal_pose
# As in Glance.
float64[2] aim
