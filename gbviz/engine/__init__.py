"""Gradient boosting in NumPy, keeping every intermediate state.

Read it in this order: boost, losses, tree, grow, splits, candidates, groups, run.
"""
