# The arm asks for a Survey of what its palm camera sees.

RequestId id
# The hand has been still since then.
builtin_interfaces/Time since
# Where the arm takes the camera's optical frame to be.
geometry_msgs/Pose pose
# The x and y near which to look for pieces.
float64[2] aim
