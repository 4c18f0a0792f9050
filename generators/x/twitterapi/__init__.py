"""twitterapi.io, the paid provider."""
