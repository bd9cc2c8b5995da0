# What vision makes of one picture.

uint8 OK=0
uint8 NO_MARKS=1
uint8 NO_GRID=2
uint8 INDISTINCT=3
uint8 NOT_CALIBRATED=4
uint8 BAD_PICTURE=5
uint8 NO_INTRINSICS=6
uint8 NO_BOARD=7

# The picture's stamp.
builtin_interfaces/Time stamp
# The id of the Look.
RequestId id
# The fields below hold only if this is OK.
uint8 status
uint8 rows
uint8 cols
# For each square, row by row, three probabilities: that it is empty, has an X, and has an O.
# If the board has holes, or pieces that are not plain, one more number for each square follows: its
# likeliest content, as in Board. The probabilities are then those of the two colours of piece.
float64[] beliefs
# The board's middle in the frame of the arm's base: x and y in metres, and its turn in radians.
float64[3] board_pose
