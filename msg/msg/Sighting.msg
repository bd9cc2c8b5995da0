# A piece, wherever it is.

# Board.X or Board.O.
uint8 owner
# The middle of its underside, in the table's frame.
geometry_msgs/Point spot
