"""What the later trees do to the held-out loss, in a sentence."""

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.formatting import count, number

_SLIGHT = 0.01  # a change of this share looks flat on the chart


def trend(training: Floats, held_out: Floats, unit: str) -> str:
    """Each curve is a loss after each round. `unit` is what a round adds."""
    best, last = int(held_out.argmin()), len(held_out) - 1
    start, least, end = held_out[0], held_out[best], held_out[-1]
    if not last:
        return "No tree was grown, so it is the loss of the first guess."
    if end - least > _SLIGHT * start:
        when = f"with {count(best, unit)}" if best else "before any tree"
        cause = (
            "Later trees learn the training rows' noise."
            if training[-1] < training[best]
            else "Later trees do not help the training rows either."
        )
        return f"It is lowest, {number(least)}, {when}, and ends at {number(end)}. {cause}"
    if not best:
        return f"No {unit} brings it below where it starts, at {number(start)}."
    # Against the whole fall, so that a small learning rate is not taken for a standstill.
    is_level = np.ptp(held_out[last * 3 // 4 :]) <= _SLIGHT * (start - least)
    if is_level:
        return f"It levels off, and ends at {number(end)}."
    if best == last:
        return f"It is lowest at the last {unit}, so more trees may help."
    return f"It is lowest, {number(least)}, with {count(best, unit)}, and ends close to that."
