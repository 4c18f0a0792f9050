"""Reading for people: the token list, a token, an object, and search."""
