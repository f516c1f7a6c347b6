"""Formulas that several pages work out: sums over a leaf's rows, and scores to probabilities."""

from collections.abc import Callable

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.rounding import clean_sum
from gbviz.lesson.shared.run_info import TreeInfo
from gbviz.render.formula import MOST_TERMS, Num, Term, Word, equation, exact, exp, total
from gbviz.render.markup import Html


def residual_sum(tree_info: TreeInfo, rows: Mask) -> Term:
    return written_sum(tree_info, rows, tree_info.residuals, Num) or Num(
        clean_sum(tree_info.residuals[rows])
    )


def written_sum(
    tree_info: TreeInfo, rows: Mask, values: Floats, write: Callable[[float, int | None], Term]
) -> Term | None:
    """A term for each row if they are few, else for each distinct value, else None."""
    indexes = np.flatnonzero(rows)
    if len(indexes) <= MOST_TERMS:
        return total([write(values[i], tree_info.run_info.row(i)) for i in indexes.tolist()])
    distinct, repeats = np.unique(values[rows], return_counts=True)
    if len(distinct) > 3:
        return None
    return total(
        [exact(n) * write(value, None) for value, n in zip(distinct, repeats, strict=True)]
    )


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


def are_huge(scores: Floats) -> bool:
    """If so, take the largest off them all: softmax is the same, and its powers stay in range."""
    return bool(np.abs(scores).max() > 300)


def softmax_formula(name: Term, scores: Floats, k: int, p: float, digits: int) -> Html:
    values = scores - scores.max() if are_huge(scores) else scores
    powers = [exp(Num(value)) for value in values]
    everything = total(powers) if len(powers) <= MOST_TERMS else Num(np.exp(values).sum())
    rule = exp(Word("its score")) / Word("Σ e", power="score")
    return equation(name, rule, worked=powers[k] / everything, result=p, digits=digits)
