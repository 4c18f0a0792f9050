"""URL in, graph out. Nothing here imports Django or touches the database."""
