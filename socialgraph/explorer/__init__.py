"""Who else uses an object, who was first, and what a content quotes."""
