"""Sums to show, with the engine's own rule for those that cancel."""

from gbviz.engine.arrays import Floats
from gbviz.engine.rounding import without_noise


def clean_sum(values: Floats) -> float:
    return without_noise(float(values.sum()), float(abs(values).sum()))
