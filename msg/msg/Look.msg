# Asks for a fresh View from the sender's own viewpoint.

RequestId id
