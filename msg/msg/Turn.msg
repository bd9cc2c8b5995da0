# The conductor asks one agent to do one thing. Its answer carries the same id.

# Phases.
uint8 CALIBRATING=0
uint8 TRAINING=1
uint8 LEARNING=2
uint8 PLAYING=3
uint8 FINISHED=4

# Tasks. Each is answered by a TurnEnd, unless it says otherwise.
# Look once, so that vision can calibrate this viewpoint. The protagonist has the arm look too.
uint8 CALIBRATE=0
# Have the arm lay out the initial board, and say which side starts.
uint8 SET_UP=1
# Look, and note the board.
uint8 WATCH=2
# Look. Then have the arm make a move; or, in training, answer with a Label if the game is over.
uint8 MOVE=3
# Look, and answer with a Label.
uint8 JUDGE=4
# File the game, which has been labelled.
uint8 CLOSE=5
# File the game as unfinished.
uint8 ABANDON=6
# Learn the rules, and answer with a Readiness.
uint8 LEARN=7
# Nothing: the run is over.
uint8 REST=8
# A question has the phase LEARNING, and a game's number of its own. Its tasks are POSE, a WATCH each
# for the wannabe and the protagonist, TRY, and then as the next turn WATCH, JUDGE and CLOSE.
# If the answer to TRY names a side and the label is PLAY_ON, another TRY comes in the place of CLOSE.
# Have the arm lay out the position of a question, and say which side is to move there.
uint8 POSE=9
# Have the arm make the move that the question is about.
uint8 TRY=10

# Agents.
uint8 PROTAGONIST=0
uint8 ANTAGONIST=1
uint8 WANNABE=2

# The same in all Turns of a run. Their sequence numbers rise from it, so no two runs share an id.
uint32 run
RequestId id
uint8 phase
uint8 task
uint8 agent
# The side to move: Board.X or Board.O, or Board.EMPTY when no game is under way.
uint8 side
