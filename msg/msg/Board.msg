# A cell with no piece, and the pieces of a game with one kind.
uint8 EMPTY=0
uint8 X=1
uint8 O=2
# A place that is no cell. 3 is left to Survey.IN_DOUBT.
uint8 HOLE=4
# Any other piece is one of these three, plus the place from 0 of its letter among
# A to Z, a to z, 0 to 9 and *@+=%&$!?^~
uint8 X_KINDS=10
uint8 O_KINDS=90
uint8 NEUTRAL_KINDS=170

uint8 rows
uint8 cols
# Row by row, starting beside the arm.
uint8[] squares
