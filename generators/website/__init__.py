"""Every URL that belongs to no other platform."""
