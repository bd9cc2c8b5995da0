# Asks the simulator to render a frame.

RequestId id
# Simulated time first goes on to this, if it is not there yet.
builtin_interfaces/Time not_before
