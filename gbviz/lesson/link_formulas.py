"""From scores to a probability, worked out."""

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.render.formula import MOST_TERMS, Num, Term, Word, equation, exact, exp, total
from gbviz.render.markup import Html


def logistic_formula(name: Term, log_odds: float, p: float, digits: int) -> Html:
    def logistic(z: Term) -> Term:
        return exp(z) / (exact(1) + exp(z))

    return equation(
        name,
        logistic(Word("log-odds")),
        worked=logistic(Num(log_odds)),
        or_else=exact(1) / (exact(1) + exp(Num(-log_odds))),
        result=p,
        digits=digits,
    )


def softmax_formula(name: Term, scores: Floats, k: int, p: float, digits: int) -> Html:
    """Taking the largest score off all changes nothing, and keeps huge powers in range."""
    values = scores if np.abs(scores).max() < 300 else scores - scores.max()
    powers = [exp(Num(value)) for value in values]
    everything = total(powers) if len(powers) <= MOST_TERMS else Num(np.exp(values).sum())
    rule = exp(Word("its score")) / Word("Σ e", power="score")
    return equation(name, rule, worked=powers[k] / everything, result=p, digits=digits)
