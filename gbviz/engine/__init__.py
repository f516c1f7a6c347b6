"""Gradient boosting in NumPy, keeping every intermediate state.

Read it in this order: boost, losses, grow, splits, candidates, tree, run.
"""
