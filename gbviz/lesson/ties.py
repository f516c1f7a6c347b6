"""Whether a tie between splits matters: could another choice change a row's number?"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.grow import TreeChoices
from gbviz.engine.nodes import Nodes
from gbviz.engine.tree import ROOT, Question, Stop, Tree
from gbviz.lesson.story import Moment, Story
from gbviz.measures.contest import Contest

_MOST_TRIES, _MOST_CELLS = 300, 2_000_000  # a tie that is left untried may matter


def first_tie_that_matters(story: Story, new_x: Floats, follows_rule: bool) -> Moment | None:
    """For the training rows, or for the new row, in a library that may follow our rule for ties."""
    tries = min(_MOST_TRIES, _MOST_CELLS // story.run.data.x.size)
    for moment in story.moments():
        verdicts = list(
            islice(_Tie(moment, new_x, follows_rule).harmless(moment.tree, {}), tries + 1)
        )
        tries -= len(verdicts)
        if tries < 0 or not all(verdicts):
            return moment
    return None


class _Tie:
    """The other trees that one tree might as well have been."""

    def __init__(self, moment: Moment, new_x: Floats, follows_rule: bool) -> None:
        self.moment, self.run, self.new_x = moment, moment.run, new_x
        self.follows_rule = follows_rule

    def harmless(self, tree: Tree, choices: TreeChoices) -> Iterator[bool]:
        """For each other way to settle the ties in `tree`, whether it gives the same numbers."""
        splits = (tree.unpruned or tree).shape.splits
        if any(split.tied_leaf for split in splits.values()) and self._is_cut_short(tree):
            yield False
        for path, split in splits.items():
            # In order of path, so that each combination of choices is tried once.
            if not split.rivals or path < max(choices, default=ROOT):
                continue
            contest = self._contest(tree, path)
            rows = contest.rows
            ours = self._sides(split.question, rows)
            for rival in map(contest.question, contest.winners.tolist()):
                if rival == split.question:
                    continue
                if np.array_equal(self._sides(rival, rows), ours) or (
                    self.follows_rule and self._is_exact_tie(rival, split.question, rows)
                ):
                    yield True
                    continue
                other = self._regrown(changed := {**choices, path: rival})
                yield np.allclose(self._outputs(other), self._outputs(self.moment.tree), 1e-9, 0)
                yield from self.harmless(other, changed)

    def _is_cut_short(self, tree: Tree) -> bool:
        """If no leaf is left to split, it does not matter which went first."""
        return any(
            stop is Stop.MAX_LEAVES
            and len(path) < self.run.method.depth_limit
            and np.ptp(self.moment.residuals[tree.rows_under(path)]) > 0
            and len(self._contest(tree, path).winners)
            for path, stop in tree.shape.leaves.items()
        )

    def _contest(self, tree: Tree, path: str) -> Contest:
        rows = np.flatnonzero(tree.rows_under(path) & self.moment.drawn)
        return Contest(self.run, self.moment.round, self.moment.output, rows)

    def _sides(self, question: Question, rows: Ints) -> list[bool]:
        """Whether each row, and then the new one, goes the same way as the first."""
        values = np.append(self.run.data.x[question.column, rows], self.new_x[question.column])
        answers = question.answers(values)
        return list(answers == answers[0])

    def _is_exact_tie(self, rival: Question, ours: Question, rows: Ints) -> bool:
        """Sides made of the same numbers tie in 32 bits too. Rounding decides any other tie."""
        moment, x = self.moment, self.run.data.x
        scores = self.run.rounds[moment.round - 1].scores[rows]
        numbers = np.column_stack([self.run.data.y[rows, moment.output], scores])
        kinds = np.unique(numbers, axis=0, return_inverse=True)[1].ravel()
        theirs, yes = (question.answers(x[question.column, rows]) for question in (rival, ours))
        return any(np.array_equal(np.sort(kinds[theirs]), np.sort(kinds[s])) for s in (yes, ~yes))

    def _regrown(self, choices: TreeChoices) -> Tree:
        moment, nodes = self.moment, Nodes(self.run.data.x, self.run.bins)
        root = nodes.of(np.flatnonzero(moment.drawn))
        return self.run.fit_tree(nodes, root, moment.before, moment.output, choices)

    def _outputs(self, tree: Tree) -> Floats:
        return tree.outputs.take(np.append(tree.leaf_of_row, tree.shape.route(self.new_x)))
