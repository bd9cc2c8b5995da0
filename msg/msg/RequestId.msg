# Names one request, and its answer. A request is sent again until it is answered, and a repeat
# gets the same answer without being carried out twice.

# Games count from 1. Game 0 is the calibration, with the board empty and the caches full.
uint32 game
# How many moves have been made in the game.
uint32 turn
# Rises with each request of one sender.
uint32 sequence
