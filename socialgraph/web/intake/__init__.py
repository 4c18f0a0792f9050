"""Bringing tokens in through the browser."""
