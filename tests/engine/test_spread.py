import math

import numpy as np
import pytest

from gbviz.engine.spread import Spread


@pytest.mark.parametrize("size", [2, 50, 5000])
@pytest.mark.parametrize("scale", [1e-120, 1e-8, 1, 1e100])
@pytest.mark.parametrize("kind", ["normal", "two values", "one outlier"])
def test_sums_keep_their_digits_at_any_size_and_scale(size, scale, kind):
    random = np.random.default_rng(size)
    values = {
        "normal": random.normal(size=2 * size),
        "two values": np.repeat([-0.7, 0.3], size),  # sorted, this makes the largest sum possible
        "one outlier": np.append(1e9, random.normal(size=2 * size - 1)),
    }[kind] * scale
    rows = np.arange(0, 2 * size, 2)
    order = np.concatenate([rows, random.permutation(rows), rows[::-1]])
    start, stop = np.sort(random.integers(0, len(order) + 1, (2, 40)), axis=0)
    start[0], stop[0] = 0, size // 2
    spread = Spread(values, rows)
    exact = np.array(
        [math.fsum(values[order[a:b]] - spread.mean) for a, b in zip(start, stop, strict=True)]
    )
    slack = 1e-13 * math.sqrt(size * spread.squared_error)
    assert spread.sums(order, (start, stop), None) == pytest.approx(exact, rel=0, abs=slack)
    both = spread.sums(order, (start, stop), (start[::-1], stop[::-1]))
    assert both == pytest.approx(exact + exact[::-1], rel=0, abs=slack)
