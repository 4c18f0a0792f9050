"""The URL rules, providers and generator of GitHub."""
