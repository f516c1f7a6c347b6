"""What each node of a tree says at one step."""

import numpy as np

from gbviz.engine.arrays import Ints
from gbviz.engine.tree import NO, ROOT, YES, Stop, leaf_name
from gbviz.lesson.step import Growth
from gbviz.lesson.story import Moment, Story
from gbviz.render.markup import Html
from gbviz.render.tree_drawing import MOST_CHIPS, Box, Chip, draw_tree


def tree_html(
    growth: Growth, shown: Ints, boxes: dict[str, Box] | None = None, is_compact: bool = False
) -> Html:
    moment = growth.moment
    return draw_tree(boxes or tree_boxes(growth, shown), moment.leaves, moment.title, is_compact)


def start_html(story: Story, label: str, shown: Ints) -> Html:
    rows = story.run.data.row_numbers
    box = Box(label, rows[shown].tolist(), _tally(np.bincount(story.classes)))
    if len(rows) <= MOST_CHIPS:
        box.chips = [Chip(int(row), int(c)) for row, c in zip(rows, story.classes, strict=True)]
    return draw_tree({ROOT: box}, [ROOT], "The first leaf")


def tree_boxes(growth: Growth, shown: Ints) -> dict[str, Box]:
    moment, story = growth.moment, growth.moment.story
    made = set(moment.splits[: growth.splits])
    paths = [ROOT, *(path + side for path in made for side in (YES, NO))]
    boxes = {path: Box("") for path in paths}
    leaves_under: dict[str, list[int]] = {path: [] for path in paths}
    for leaf, path in enumerate(moment.leaves):
        for depth in range(len(path) + 1):
            leaves_under.get(path[:depth], []).append(leaf)
    indexes_in: dict[int, list[int]] = {}
    for index, leaf in zip(shown.tolist(), moment.tree.leaf_of_row[shown].tolist(), strict=True):
        indexes_in.setdefault(leaf, []).append(index)

    for path, box in boxes.items():
        indexes = sorted(i for leaf in leaves_under[path] for i in indexes_in.get(leaf, ()))
        box.rows = [story.row(index) for index in indexes]
        if growth.lit is not None and growth.lit.startswith(path):
            box.classes = {"lit", "here"} if path == growth.lit else {"lit"}
        if any(path.startswith(cut) for cut in growth.pruned):
            box.classes = (
                {"pruned", "stump"} if path[:-1] not in growth.pruned or not path else {"pruned"}
            )
        if path in made:
            _ask(moment, path, boxes)
            continue
        box.tally = _tally(moment.tallies[leaves_under[path]].sum(axis=0))
        if story.run.data.n_rows <= MOST_CHIPS and len(shown):
            box.chips = [
                Chip(story.row(i), int(story.classes[i]), not moment.drawn[i]) for i in indexes
            ]
        if growth.splits is None:
            leaf = leaves_under[path][0]
            is_known = growth.outputs is None or leaf < growth.outputs
            output = story.show(moment.tree.outputs[leaf]) if is_known else "?"
            is_own = moment.tree.shape.leaves[path] is Stop.CHOSEN
            box.label = f"{'✎ ' if is_own else ''}{leaf_name(leaf)}: {output}"
    return boxes


def _ask(moment: Moment, path: str, boxes: dict[str, Box]) -> None:
    split = moment.tree.shape.splits[path]
    boxes[path].label = f"{'✎ ' if split.chosen else ''}{moment.story.asks(split.question, 26)}?"
    boxes[path + YES].edge, boxes[path + NO].edge = "yes", "no"
    if moment.sees_blanks(path):
        boxes[path + (YES if split.question.blank_is_yes else NO)].edge += " or blank"


def _tally(counts: Ints) -> list[tuple[int, str]]:
    tally = [(index, f"×{amount:,}") for index, amount in enumerate(counts.tolist()) if amount]
    return tally[::-1] if len(counts) == 2 else tally  # of two classes, the positive comes first
