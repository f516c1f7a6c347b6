"""What can make a library's numbers differ from the lesson's, worked out from the run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gbviz.data.encode import UNSEEN
from gbviz.engine.arrays import Floats
from gbviz.engine.run import Run
from gbviz.engine.tree import Question
from gbviz.lesson.shared.libraries import Library
from gbviz.lesson.shared.run_info import RunInfo
from gbviz.lesson.walkthrough.new_row import Entry

_MOST_REFITTED = 5_000_000  # cells × trees; a larger run is warned about without a check
_CLOSEST = 2e-7  # scikit-learn never splits between closer values
_SUREST = 15  # a score past which a probability is within 10⁻⁶ of 0 or 1


class _Fit(NamedTuple):
    run: Run
    new_x: Floats

    def numbers(self) -> Floats:
        """All that the script prints."""
        scores = np.vstack([self.run.rounds[-1].scores, self.run.scores_of(self.new_x)])
        return np.hstack([scores, self.run.predictions(scores)])


def has_blanks(run: Run, entry: Entry) -> bool:
    return bool(np.isnan(run.data.x).any() or np.isnan(entry.x).any())


def caveats(run: Run, entry: Entry, library: Library) -> list[str]:
    certain = list(_certain_differences(run, entry, library))
    possible, fit = list(_rules_it_lacks(run, entry, library)), _Fit(run, entry.x)
    if possible and not certain and (same := _same_by_its_rules(fit, library)):
        possible, fit = [], same
    return [*certain, *possible, *dict.fromkeys(_close_calls(fit, library))]


def _certain_differences(run: Run, entry: Entry, library: Library) -> Iterator[str]:
    name, settings = library.name, run.settings
    if settings.loss and settings.loss not in library.losses:
        yield f"The loss: {name}'s gradient boosting has no {settings.loss}."
    if entry.problem:
        yield f"The new row: {entry.problem} The script leaves the row blank."
    if settings.subsample < 1:
        yield f"Subsampling: {name} draws other rows."
    if not run.n_rounds:
        yield f"No trees: training stopped at once here, and {name} needs one."


def _rules_it_lacks(run: Run, entry: Entry, library: Library) -> Iterator[str]:
    name, settings = library.name, run.settings
    shapes = [tree_info.unpruned.tree.shape for tree_info in RunInfo(run).trees()]
    if has_blanks(run, entry) and not library.takes_blanks:
        yield f"Missing values: {name} takes none, so the script fills them in."
    if settings.decimals is not None:
        yield f"Rounding: {name} does not round as it goes."
    if any(shape.has_choices for shape in shapes):
        yield f"A split that you chose: {name} always takes the best."
    if settings.min_leaf_rows > 1 and not library.takes_min_leaf_rows:
        yield f"Rows per leaf: {name} has no such limit."


def _same_by_its_rules(ours: _Fit, library: Library) -> _Fit | None:
    """The fit as the library would make it, if that ends at the lesson's numbers."""
    run, data, new_x = ours.run, ours.run.data, ours.new_x
    if data.x.size * run.n_rounds * len(run.start) > _MOST_REFITTED:
        return None
    if not library.takes_blanks:
        fill = np.array([[UNSEEN if feature.is_category else 0] for feature in data.features])
        x, new_x = (np.where(np.isnan(each), fill, each) for each in (data.x, new_x))
        data = replace(data, x=x)
    settings = replace(
        run.settings,
        n_trees=run.n_rounds,
        stop_below=0,
        decimals=None,
        min_leaf_rows=run.settings.min_leaf_rows if library.takes_min_leaf_rows else 1,
    )
    theirs = _Fit(Run.fit(data, settings), new_x)
    # The script has no column for a missing category, so the library cannot ask about it.
    if any(q.is_category and q.value == UNSEEN for q, _ in _questions(theirs.run)):
        return None
    return theirs if np.allclose(theirs.numbers(), ours.numbers(), 1e-6, 1e-9 * data.unit) else None


def _close_calls(fit: _Fit, library: Library) -> Iterator[str]:
    run, name = fit.run, library.name
    if tied := next((each for each in RunInfo(run).trees() if each.unpruned.tree.has_tie), None):
        yield (
            f"A tie: {tied.name} has equally good splits. If {name} picks another, the numbers "
            "may differ from there on."
        )
    yield from library.own_caveats(run, fit.new_x)
    if _needs_more_than_32_bits(run):
        yield f"Close values: {name} keeps 7 digits, too few to tell some of them apart."
    if run.data.task.has_classes and any(abs(r.scores).max() > _SUREST for r in run.rounds[:-1]):
        yield "Extreme probabilities: so near to 0 or 1, their last digits decide the leaves."


def _needs_more_than_32_bits(run: Run) -> bool:
    """Close values do no harm unless a split falls between them."""
    if np.nan_to_num(abs(run.data.x)).max() > np.finfo(np.float32).max:
        return True
    distinct = (np.unique(column).astype(np.float32) for column in run.data.x)
    if not any((np.diff(values) <= _CLOSEST).any() for values in distinct):
        return False
    for question, values in _questions(run):
        known = values[~np.isnan(values)]
        below, above = known[question.answers(known)], known[~question.answers(known)]
        is_cut = not question.is_category and len(below) and len(above)
        if is_cut and np.float32(above.min()) - np.float32(below.max()) <= _CLOSEST:
            return True
    return False


def _questions(run: Run) -> Iterator[tuple[Question, Floats]]:
    """Every question in the run, with the values of the rows that answer it."""
    for tree_info in RunInfo(run).trees():
        for path, split in tree_info.unpruned.tree.shape.splits.items():
            yield split.question, run.data.x[split.question.column, tree_info.rows_in(path)]
