# An agent has done what a Turn asked.

RequestId id
# After SET_UP or POSE, the side that starts: Board.X or Board.O. After TRY, the side of
# the next move, if the question has more.
uint8 first
