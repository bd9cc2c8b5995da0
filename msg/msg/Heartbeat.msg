# A node sends this five times a second, in wall time, once it is ready.

# ROS has no message without a field.
uint8 unused
