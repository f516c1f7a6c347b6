"""Each page: its controls, its deck, and the actions that belong to it."""
