# What the guard makes of one frame. With a person at the table, the arm moves only while the newest
# of these is CLEAR, and its frame is younger than the table's guard.latency.

uint8 CLEAR=1
# Something reaches in over the checks along the picture's edges.
uint8 REACH=2
uint8 MOTION=3
uint8 SKIN=4
# The lens is covered, or the checks are not in sight.
uint8 BLIND=5
uint8 STALE=6

# The frame's stamp.
builtin_interfaces/Time stamp
uint8 status
