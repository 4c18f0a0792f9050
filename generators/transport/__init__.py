"""The one way out to the network: pace, retries, batching, size caps, the address guard and counting."""
