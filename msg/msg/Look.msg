# Asks for a fresh View from the sender's own viewpoint.

RequestId id
# 0 is the viewpoint itself. 1 to 5 are other angles near it, for when that leaves a doubt.
uint8 angle
