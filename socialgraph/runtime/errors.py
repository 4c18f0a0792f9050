class StartError(Exception):
    """Something needed to start is wrong. The message tells the user what, and what to do."""
