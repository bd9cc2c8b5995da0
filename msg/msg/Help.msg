# Asks a person to do something. It is sent again, with the same id, until that is done.

# Chores, by which the simulated person goes.
uint8 TIDY=0
uint8 GIVE_CARD=1
uint8 TAKE_CARD=2

RequestId id
# What to do.
string words
uint8 chore
# The board that is wanted. It has no rows if the one that is there should only be set straight.
Board target
