# The referee's finding on one View.

RequestId id
# As in Shot.
uint8 viewer
# Vision was sure of a board that was not the true one.
bool misread
# The true board does not follow by the rules from that of the turn before. At turn 0: it is not
# the initial board. The referee does not hear the turns, so it says this of questions too.
bool illegal
