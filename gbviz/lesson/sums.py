"""Sums over a leaf's rows, written out as far as they stay readable."""

from collections.abc import Callable

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.lesson.story import Moment
from gbviz.measures.totals import clean_sum
from gbviz.render.formula import MOST_TERMS, Num, Term, exact, total


def residual_sum(moment: Moment, rows: Mask) -> Term:
    return written_sum(moment, rows, moment.residuals, Num) or Num(
        clean_sum(moment.residuals[rows])
    )


def written_sum(
    moment: Moment, rows: Mask, values: Floats, write: Callable[[float, int | None], Term]
) -> Term | None:
    """A term for each row if they are few, else for each distinct value, else None."""
    indexes = np.flatnonzero(rows)
    if len(indexes) <= MOST_TERMS:
        return total([write(values[i], moment.story.row(i)) for i in indexes.tolist()])
    distinct, repeats = np.unique(values[rows], return_counts=True)
    if len(distinct) > 3:
        return None
    return total(
        [exact(n) * write(value, None) for value, n in zip(distinct, repeats, strict=True)]
    )
