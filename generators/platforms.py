"""The registered platforms. Each name is a package here with a `routes` and a `generator` module."""

PLATFORMS = ("x", "telegram", "discord", "github", "youtube", "reddit", "tiktok", "instagram", "website")
