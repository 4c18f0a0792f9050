"""What a generator may say, as types."""
