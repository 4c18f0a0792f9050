"""Checks of every rule that stored data can break."""
