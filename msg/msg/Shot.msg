# Says for whom the picture with the same stamp was taken.

# Viewers: the agents of Turn, and the arm.
uint8 ARM=3

builtin_interfaces/Time stamp
# The id of the Look.
RequestId id
uint8 viewer
# The angle, in radians, that the pendulum was sent to.
float64 nominal_angle
