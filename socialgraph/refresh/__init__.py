"""Reading stored objects again, keeping what changed, and erasing what may not be kept."""
