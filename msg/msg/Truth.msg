# What was really on the simulated board when the frame with this stamp was rendered.

builtin_interfaces/Time stamp
Board board
