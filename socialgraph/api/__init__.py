"""The API. It calls the functions that the pages call, and adds keys, limits and shapes."""
