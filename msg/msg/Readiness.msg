# The wannabe has learned rules, and can play.

RequestId id
