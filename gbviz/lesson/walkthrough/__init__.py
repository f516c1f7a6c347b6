"""The Walkthrough: every step from the first guess to a new row's verdict."""
