# A player's verdict on the board at the start of a Turn.

uint8 PLAY_ON=0
uint8 X_WINS=1
uint8 O_WINS=2
uint8 DRAW=3
# The wannabe made an illegal move, or set up the wrong position.
uint8 ILLEGAL=4
# The answer to a question is no. Any of the first four is a yes.
uint8 REFUSED=5

RequestId id
uint8 outcome
