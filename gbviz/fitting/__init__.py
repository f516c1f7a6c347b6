"""A table as numbers with their names, and a run of the engine on it."""
