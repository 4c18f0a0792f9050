"""From a listed URL that is due to its stored result."""
