"""What each node of a tree says at one step."""

import numpy as np

from gbviz.engine.arrays import Ints
from gbviz.engine.rounding import clean_sum
from gbviz.engine.tree import NO, ROOT, YES
from gbviz.formatting import count, leaf_name, number
from gbviz.lesson.shared.run_info import RunInfo, TreeInfo
from gbviz.lesson.shared.step import Growth
from gbviz.render.markup import Html
from gbviz.render.model_drawing import Addend, draw_model
from gbviz.render.tree_drawing import MOST_CHIPS, Box, Chip, draw_tree

_FIRST_LEAF = "First leaf"


def tree_html(growth: Growth, shown: Ints, boxes: dict[str, Box] | None = None) -> Html:
    tree_info, visited = growth.tree_info, growth.lit if growth.is_visited else None
    title = tree_info.title
    if growth.has_residuals:
        title += f", with the {tree_info.run_info.residual}s in its leaves"
    return draw_tree(boxes or tree_boxes(growth, shown), tree_info.leaves, title, visited)


def start_html(label: str) -> Html:
    return draw_tree({ROOT: Box(label)}, [ROOT], _FIRST_LEAF)


def model_html(run_info: RunInfo, output: int, shown: Ints, is_a_sum: bool) -> Html:
    def tree(round_number: int) -> Addend:
        tree_info = TreeInfo(run_info, round_number, output)
        boxes = tree_boxes(Growth(tree_info, has_residuals=False), shown)
        return Addend(tree_info.title, boxes, tree_info.leaves)

    run = run_info.run
    start = Box(run_info.show(run.start[output]), run.data.row_numbers[shown].tolist())
    first = Addend(_FIRST_LEAF + run_info.for_class(output), {ROOT: start}, [ROOT])
    sign = f"+ {number(run.settings.learning_rate, None)} ×" if is_a_sum else ""
    return draw_model(first, sign, run.n_rounds, tree)


def tree_boxes(growth: Growth, shown: Ints) -> dict[str, Box]:
    tree_info, run_info = growth.tree_info, growth.tree_info.run_info
    made = set(tree_info.splits[: growth.splits])
    paths = [ROOT, *(path + side for path in made for side in (YES, NO))]
    boxes = {path: Box("") for path in paths}
    leaves_under: dict[str, list[int]] = {path: [] for path in paths}
    for leaf, path in enumerate(tree_info.leaves):
        for depth in range(len(path) + 1):
            leaves_under.get(path[:depth], []).append(leaf)
    indexes_in: dict[int, list[int]] = {}
    for index, leaf in zip(shown.tolist(), tree_info.tree.leaf_of_row[shown].tolist(), strict=True):
        indexes_in.setdefault(leaf, []).append(index)

    for path, box in boxes.items():
        indexes = sorted(i for leaf in leaves_under[path] for i in indexes_in.get(leaf, ()))
        box.rows = [run_info.row(index) for index in indexes]
        if growth.lit is not None and growth.lit.startswith(path):
            box.classes = {"lit", "here"} if path == growth.lit else {"lit"}
        if any(path.startswith(cut) for cut in growth.pruned):
            box.classes = (
                {"pruned", "stump"} if path[:-1] not in growth.pruned or not path else {"pruned"}
            )
        if path in made:
            _ask(tree_info, path, boxes)
            continue
        if growth.has_residuals and len(shown) == run_info.run.data.n_rows <= MOST_CHIPS:
            box.chips = [
                Chip(run_info.row(i), run_info.show(tree_info.residuals[i]), not tree_info.drawn[i])
                for i in indexes
            ]
        elif growth.has_residuals:
            box.summary = _summary(tree_info, leaves_under[path])
        if growth.splits is None:
            leaf = leaves_under[path][0]
            is_known = growth.outputs is None or leaf < growth.outputs
            output = run_info.show(tree_info.tree.outputs[leaf]) if is_known else "?"
            is_own = path in tree_info.tree.shape.chosen_leaves
            box.label = f"{'✎ ' if is_own else ''}{leaf_name(leaf)}: {output}"
            box.source = leaf_name(leaf)
    return boxes


def _ask(tree_info: TreeInfo, path: str, boxes: dict[str, Box]) -> None:
    split = tree_info.tree.shape.splits[path]
    column, test = tree_info.run_info.column_and_test(split.question, 26)
    boxes[path].ask(f"✎ {column}" if split.chosen else column, f"{test}?")
    boxes[path + YES].edge, boxes[path + NO].edge = "yes", "no"
    if tree_info.sees_blanks(path):
        boxes[path + (YES if split.question.blank_is_yes else NO)].edge += " or blank"


def _summary(tree_info: TreeInfo, leaves: list[int]) -> list[str]:
    total = clean_sum(np.array([tree_info.tree.residual_sums[leaf] for leaf in leaves]))
    return [
        count(int(tree_info.tallies[leaves].sum()), "row"),
        f"Σr {tree_info.run_info.show(total)}",
    ]
