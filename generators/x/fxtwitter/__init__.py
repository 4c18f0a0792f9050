"""FxTwitter, the provider that needs no key."""
