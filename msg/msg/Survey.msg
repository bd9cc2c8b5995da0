# What vision tells the arm of one picture. After a Glance it has only the pieces.

# A place's content may also be Board.EMPTY, or a piece's number as in Board.
uint8 IN_DOUBT=3

# The id of the Look or the Glance.
RequestId id
# One of the constants of View. The fields below hold only if it is OK.
uint8 status
# As in View.
float64[3] board_pose
# The board's squares row by row, then those of x's cache, then those of o's.
uint8[] contents
Sighting[] pieces
