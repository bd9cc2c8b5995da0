# Asks a camera's driver for a frame, or the simulator to render one.

RequestId id
# Simulated time first goes on to this, if it is not there yet.
builtin_interfaces/Time not_before
