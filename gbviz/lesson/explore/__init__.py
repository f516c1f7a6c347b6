"""Explore: a whole run at a glance, with one step for each tree."""
