# Asks the arm to make the board match a target. An agent has one Move for each of its Turns.

# The id of the Turn.
RequestId id
Board target
