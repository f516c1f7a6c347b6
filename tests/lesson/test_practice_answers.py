import math
import random

import pytest

from gbviz.errors import InputError
from gbviz.lesson.practice.answers import readings


@pytest.mark.parametrize(
    ("typed", "value", "unit"),
    [
        ("0,67", 0.67, 0.01),
        ("0,667", 0.667, 0.001),
        ("−0.750", -0.75, 0.001),
        ("67%", 0.67, 0.01),
        ("p = -.5", -0.5, 0.1),
        ("(- 3)", -3, 1),
        ("1,505,000", 1505000, 1000),
        ("$1 505.25", 1505.25, 0.01),
        ("1.505,25", 1505.25, 0.01),
        ("1.51×10⁹", 1.51e9, 1e7),
        ("−5.8×10⁻⁴", -5.8e-4, 1e-5),
        ("0.69 + 0.8 × −0.77 ≈ 0.07", 0.07, 0.01),
    ],
)
def test_a_number_keeps_the_worth_of_its_last_digit(typed, value, unit):
    assert readings(typed) == [(pytest.approx(value), pytest.approx(unit))]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("- 3/4", -0.75),
        ("LN(2/3)", math.log(2 / 3)),
        ("0.69+0.8*-0.77", 0.074),
        ("0,69 + 0,8 x (−0,77) =", 0.074),
        ("−0.7 ÷ [0.7 × (1 − 0.7)]", -0.7 / 0.21),
        ("e^-0.7/(1+exp(-0.7))", 1 / (1 + math.exp(0.7))),
        ("8/4/2 - 3 - 1", -3),
        ("-2^2", -4),
        ("2**3^2", 512),
        ("0.5² + 2e-1", 0.45),
    ],
)
def test_working_is_worked_out(typed, value):
    assert readings(typed) == [(pytest.approx(value), None)]


def test_a_comma_before_three_digits_has_two_readings():
    assert [answer.value for answer in readings("303,890")] == [303890, 303.89]
    assert [answer.value for answer in readings("2 × 1,500")] == [3000, 3]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "A number is missing"),
        ("3 -", "A number is missing"),
        ("yes", "“yes” cannot be read"),
        ("abs(1)", "“abs” cannot be read"),
        ("1.2.3", "cannot be read as a number"),
        ("1e999", "cannot be read as a number"),
        ("1/0", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("ln(0)", "above zero"),
        ("ln 2/3", "Put brackets"),
        ("log(2)", "Type ln"),
        ("(-8)^0.5", "whole powers"),
        ("(1+2", "brackets do not pair"),
        ("1+2)", "brackets do not pair"),
        ("1/2(3)", "is missing before"),
        ("9^9^9^9", "too large"),
        ("1e200*1e200", "too large"),
        ("(" * 99 + "1" + ")" * 99, "too many"),
        ("1+" * 100 + "1", "too long"),
    ],
)
def test_what_cannot_be_read_gets_a_reason(typed, message):
    with pytest.raises(InputError, match=message):
        readings(typed)


def test_any_text_gives_a_finite_number_or_a_reason():
    pieces = [*"0129.,+-*/^()e% ²٣", "ln(", "exp(", "e308", "e999", "e-999", "000", "×10^"]
    draw, values = random.Random(0), []
    for _ in range(20_000):
        try:
            values += readings("".join(draw.choices(pieces, k=draw.randint(1, 6))))
        except InputError as error:
            assert str(error).endswith(".")
    assert len(values) > 500 and all(math.isfinite(answer.value) for answer in values)
