uint8 EMPTY=0
uint8 X=1
uint8 O=2

uint8 rows
uint8 cols
# Row by row, starting beside the arm.
uint8[] squares
