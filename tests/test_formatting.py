import numpy as np
import pytest

from gbviz.engine.tree import Question
from gbviz.formatting import cut_point, listing, number


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (-0.75, 3, "−0.750"),
        (0.0625, 3, "0.063"),
        (-0.0, 3, "0.000"),
        (3.8e145, 3, "3.80×10¹⁴⁵"),
        (-2e-7, 3, "−2.00×10⁻⁷"),
        (38.0, None, "38"),
        (1.0025, None, "1.0025"),
    ],
)
def test_number(value, decimals, text):
    assert number(value, decimals) == text


@pytest.mark.parametrize("seed", range(20))
def test_a_printed_threshold_parts_the_rows_as_the_real_one_does(seed):
    random = np.random.default_rng(seed)
    values = np.sort(5 + random.random(30) * 10.0 ** -random.integers(0, 12))
    threshold = values[14:16].mean()
    assert (values <= float(cut_point(Question(0, threshold, False, False), values))).sum() == 15


def test_listing():
    assert [listing(range(1, n), 3) for n in (2, 3, 4, 9)] == [
        "1",
        "1 and 2",
        "1, 2 and 3",
        "1, 2 and 6 more",
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0833, "0.083"),
        (0.00412, "0.0041"),
        (4.12e-5, "4.12×10⁻⁵"),
        (12345.678, "12346"),
        (-1505000000.4, "−1\u202f505\u202f000\u202f000"),
    ],
)
def test_a_number_that_stands_alone_has_digits_to_suit_its_size(value, text):
    assert number(value) == text
