# An agent has done what a Turn asked.

RequestId id
# After SET_UP or POSE, the side that starts: Board.X or Board.O.
uint8 first
