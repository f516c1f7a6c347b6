"""A table with its settings and view state, and the links and files that hold one."""
