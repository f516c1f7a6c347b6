"""Gradient boosting in NumPy, keeping every intermediate state.

Read it in this order: boost, losses, links, tree, grow, search, methods, candidates, nodes.
"""
