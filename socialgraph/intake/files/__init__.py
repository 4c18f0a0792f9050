"""Files as people bring them, read into records a little at a time."""
