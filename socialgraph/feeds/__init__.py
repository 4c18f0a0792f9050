"""Discovers tokens from public feeds."""
