"""The part of the link graph around one token or object, small enough to draw."""
