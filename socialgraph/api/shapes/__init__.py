"""What replies hold. A stored field that no shape names is never sent."""
