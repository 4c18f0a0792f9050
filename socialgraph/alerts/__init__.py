"""Watching, the alerts that follow from it, and their delivery."""
