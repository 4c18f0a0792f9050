class BackupError(Exception):
    """A backup or restore cannot go on. The message tells the user why, and holds no password."""
