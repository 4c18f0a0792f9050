"""One module for each feed: its policy, its error table and its fields."""
