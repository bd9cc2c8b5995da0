# How a request to the arm went. The numbers are MoveIt's.

int32 SUCCESS=1
int32 PLANNING_FAILED=-1
int32 INVALID_MOTION_PLAN=-2
int32 CONTROL_FAILED=-4
int32 UNABLE_TO_AQUIRE_SENSOR_DATA=-5
int32 TIMED_OUT=-6
int32 PREEMPTED=-7
int32 START_STATE_IN_COLLISION=-10
int32 GOAL_IN_COLLISION=-12
int32 INVALID_GOAL_CONSTRAINTS=-16
int32 INVALID_ROBOT_STATE=-17
int32 NO_IK_SOLUTION=-31
# Also the answer to a Move from an agent whose turn it is not.
int32 FAILURE=99999

int32 val
# The cause, for a person.
string message
