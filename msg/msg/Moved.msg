# The arm's answer to a Move.

RequestId id
# One of the constants of ErrorCode.
int32 code
# Picks and puts made.
uint32 manipulations
# Times that the arm started over, after a missed grasp, a dropped piece or a wrong result.
uint32 retries
