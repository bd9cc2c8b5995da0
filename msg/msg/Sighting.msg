# A piece, wherever it is.

# Board.X or Board.O; or on a table with kinds, the piece's number as in Board.
uint8 owner
# The middle of its underside, in the table's frame.
geometry_msgs/Point spot
