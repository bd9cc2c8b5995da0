# Asks the simulator to render a frame.

RequestId id
