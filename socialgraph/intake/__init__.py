"""Tokens on their way in, from files, forms, the API and feeds."""
