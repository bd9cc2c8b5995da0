# The wannabe has learned rules, and can play.

RequestId id
# Whether the games and the answers so far leave a question about the rules open.
bool has_questions
