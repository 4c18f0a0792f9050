"""Merge candidates, and the decisions that people lay over the data."""
