"""A visitor's work: actions in, a view out. Plain Python, which any host can draw."""
