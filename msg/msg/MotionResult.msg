# The end of a motion that a service accepted.

uint32 motion
ErrorCode error_code
