"""Stored rows on their way out, as JSON Lines or CSV."""
