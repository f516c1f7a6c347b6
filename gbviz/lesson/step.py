"""One step of the Walkthrough, as its author describes it. `staging` makes a scene of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gbviz.engine.arrays import Mask
from gbviz.lesson.scene import Note
from gbviz.lesson.story import Moment
from gbviz.render.controls import StageButton
from gbviz.render.markup import NOTHING, Html
from gbviz.render.tables import Working


class Growth(NamedTuple):
    """How much of a tree is on show."""

    moment: Moment
    splits: int | None = None  # how many have been made; None for all
    outputs: int | None = None  # how many leaves have their output; None for all
    lit: str | None = None  # the path to light up
    pruned: Sequence[str] = ()  # the splits to show as cut off


@dataclass(frozen=True)
class Step:
    heading: str
    question: str
    sentence: str
    formula: Html = NOTHING
    row_formula: Callable[[int], Html] | None = None  # from a row's index
    example: int = 0  # the row whose formula is shown until the learner follows another
    columns: Sequence[Working] = ()
    table: Html | None = None  # in place of the user's table
    focus: Mask | None = None
    trees: Sequence[Growth] = ()
    # With these, the question is put over this step, its new cells hidden; else over the step before.
    question_trees: Sequence[Growth] | None = None
    start_leaf: str = ""  # with no tree, what the first leaf says, if not its value
    charted: int | None = None  # the round whose predictions the charts show
    output: int = 0
    new_row: float | None = None  # its prediction, to mark on the chart
    notes: Sequence[Note] = ()
    term: str = ""  # explained when there is no note
    link: StageButton | None = None
