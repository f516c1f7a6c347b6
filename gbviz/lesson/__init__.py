"""From a fitted run to steps, sentences and formulas. Pure functions: no screen, no state."""
