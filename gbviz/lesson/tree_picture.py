"""What each node of a tree says at one step."""

import numpy as np

from gbviz.engine.arrays import Ints
from gbviz.engine.tree import NO, ROOT, YES, Stop
from gbviz.formatting import count, leaf_name, number
from gbviz.lesson.step import Growth
from gbviz.lesson.story import Moment, Story
from gbviz.measures.totals import clean_sum
from gbviz.render.markup import Html
from gbviz.render.model_drawing import Addend, draw_model
from gbviz.render.tree_drawing import MOST_CHIPS, Box, Chip, draw_tree

_FIRST_LEAF = "First leaf"


def tree_html(growth: Growth, shown: Ints, boxes: dict[str, Box] | None = None) -> Html:
    moment, visited = growth.moment, growth.lit if growth.is_visited else None
    title = moment.title + (", with the residuals in its leaves" if growth.has_residuals else "")
    return draw_tree(boxes or tree_boxes(growth, shown), moment.leaves, title, visited)


def start_html(label: str) -> Html:
    return draw_tree({ROOT: Box(label)}, [ROOT], _FIRST_LEAF)


def model_html(story: Story, output: int, shown: Ints) -> Html:
    def tree(round_number: int) -> Addend:
        moment = Moment(story, round_number, output)
        boxes = tree_boxes(Growth(moment, has_residuals=False), shown)
        return Addend(moment.title, boxes, moment.leaves)

    run = story.run
    start = Box(story.show(run.start[output]), run.data.row_numbers[shown].tolist())
    rate = number(run.settings.learning_rate, None)
    return draw_model(Addend(_FIRST_LEAF, {ROOT: start}, [ROOT]), rate, run.n_rounds, tree)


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
        if growth.has_residuals and len(shown) == story.run.data.n_rows <= MOST_CHIPS:
            box.chips = [
                Chip(story.row(i), story.show(moment.residuals[i]), not moment.drawn[i])
                for i in indexes
            ]
        elif growth.has_residuals:
            box.summary = _summary(moment, leaves_under[path])
        if growth.splits is None:
            leaf = leaves_under[path][0]
            is_known = growth.outputs is None or leaf < growth.outputs
            output = story.show(moment.tree.outputs[leaf]) if is_known else "?"
            is_own = moment.tree.shape.leaves[path] is Stop.CHOSEN
            box.label = f"{'✎ ' if is_own else ''}{leaf_name(leaf)}: {output}"
            box.source = leaf_name(leaf)
    return boxes


def _ask(moment: Moment, path: str, boxes: dict[str, Box]) -> None:
    split = moment.tree.shape.splits[path]
    boxes[path].label = f"{'✎ ' if split.chosen else ''}{moment.story.asks(split.question, 26)}?"
    boxes[path + YES].edge, boxes[path + NO].edge = "yes", "no"
    if moment.sees_blanks(path):
        boxes[path + (YES if split.question.blank_is_yes else NO)].edge += " or blank"


def _summary(moment: Moment, leaves: list[int]) -> list[str]:
    total = clean_sum(np.array([moment.tree.residual_sums[leaf] for leaf in leaves]))
    return [count(int(moment.tallies[leaves].sum()), "row"), f"Σr {moment.story.show(total)}"]
