"""A loopback server that speaks each provider's wire format. No generator knows that it exists."""
