"""The row in one tree: its path, the running sum, and each feature's part in its leaf."""

from gbviz.formatting import capital, leaf_name, number
from gbviz.lesson.explain.path_picture import path_picture
from gbviz.lesson.explain.questions import own_value
from gbviz.lesson.explain.telling import Telling
from gbviz.lesson.scene import Note, Scene
from gbviz.models.account import Turn, Visit
from gbviz.models.ensemble import Link, Start
from gbviz.render.formula import Num, Term, Word, equation, exact
from gbviz.render.markup import Html
from gbviz.render.tables import Cell, Faint, Stressed, draw_grid


def path_scene(telling: Telling, visit: Visit, has_contributions: bool) -> Scene:
    leaf, value = leaf_name(visit.leaf), telling.show(visit.value)
    if visit.turns:
        sentences = [f"This row's answers lead to leaf {leaf}, whose value is {value}."]
    else:
        sentences = [f"This tree asks nothing: its one leaf has the value {value} for every row."]
    sentences += _about_residual(telling, visit)
    picture, titles = path_picture(telling, visit), ["Question", "This row", "Answer"]
    lines: list[list[Cell]] = [
        [question, _own_value(telling, turn), _answer(turn)]
        for question, turn in zip(picture.questions, visit.turns, strict=True)
    ]
    if has_contributions or not lines:
        titles.append("Contribution")
        for line, turn in zip(lines, visit.turns, strict=True):
            line.append(telling.signed(visit.contribution(turn)))
        lines.insert(0, [Faint("The tree's average"), "", "", telling.signed(visit.average)])
    return Scene(
        _heading(telling, visit),
        " ".join(sentences),
        table=draw_grid(titles, lines, css="slim dense wrapping"),
        tree=picture.html,
        formula=_running_sum(telling, visit),
        notes=[_rate_note(telling, visit)],
        layout=picture.layout,
    )


def sharing_scene(telling: Telling, visit: Visit) -> Scene:
    """How a leaf's value is divided among the questions that lead to it."""
    picture, first, show = path_picture(telling, visit), visit.turns[0], telling.show
    if not telling.is_visible(first.before) and telling.is_visible(first.after):
        first = first._replace(before=0.0)  # a first tree's average is 0, but for rounding error
    lines: list[list[Cell]] = [[Faint("Before any question"), "", show(first.before), ""]]
    for question, turn in zip(picture.questions, [first, *visit.turns[1:]], strict=True):
        contribution = telling.signed(visit.contribution(turn))
        lines.append([question, _answer(turn), show(turn.after), contribution])
    change, worked = (
        Word("average after") - Word("average before"),
        Num(first.after) - Num(first.before),
    )
    if visit.tree.factor != 1:
        change, worked = Word(_factor_name(telling)) * change, _factor(telling, visit) * worked
    formula = equation(
        Word("first contribution"),
        change,
        worked=worked,
        result=visit.contribution(first),
        digits=telling.digits,
    )
    if telling.model.weighs_by_cover:
        weighting = "Each leaf is weighted by its cover, which measures the training data in it."
    else:
        weighting = "Each leaf is weighted by the training rows in it."
    return Scene(
        f"Each question on the path has a part in what {telling.tree_name(visit)} adds",
        "Take the average of the leaves that the row could still reach. Each answer rules some out, "
        "and so moves the average, until one leaf is left. That move counts for the question's feature.",
        table=draw_grid(
            ["Question", "Answer", "Average", "Contribution"], lines, css="slim dense wrapping"
        ),
        tree=picture.html,
        formula=formula,
        notes=[Note("Average", weighting, is_term=True)],
        layout=picture.layout,
    )


def _heading(telling: Telling, visit: Visit) -> str:
    tree, score = capital(telling.tree_name(visit)), telling.score
    if visit.added < 0:
        return f"{tree} takes {telling.show(-visit.added)} from the {score}"
    return f"{tree} adds {telling.show(visit.added)} to the {score}"


def _own_value(telling: Telling, turn: Turn) -> Cell:
    return Stressed(own_value(telling.account, turn.condition.column, turn.condition))


def _answer(turn: Turn) -> str:
    return "yes" if turn.is_yes else "no"


def _factor_name(telling: Telling) -> str:
    return "weight" if telling.model.includes_rate else "rate"


def _factor(telling: Telling, visit: Visit) -> Term:
    """A learning rate was typed, and DART's weight was worked out."""
    return (Num if telling.model.includes_rate else exact)(visit.tree.factor)


def _running_sum(telling: Telling, visit: Visit) -> Html:
    old, new = telling.account.scores[visit.number - 1 : visit.number + 1, visit.output].tolist()
    step: Term = Word("leaf")
    worked: Term = Num(visit.value, source=leaf_name(visit.leaf))
    if visit.tree.factor != 1 or not telling.model.includes_rate:
        step, worked = Word(_factor_name(telling)) * step, _factor(telling, visit) * worked
    rule, worked = Word("so far") + step, Num(old) + worked
    return equation(Word(telling.score), rule, worked=worked, result=new, digits=telling.digits)


def _rate_note(telling: Telling, visit: Visit) -> Note:
    library = telling.model.library
    if not telling.model.includes_rate:
        rate = number(visit.tree.factor, None)
        text = f"{library} stores this model's leaves without it, so multiply the leaf by {rate}."
        return Note("The learning rate is not in the leaf", text)
    if visit.tree.factor != 1:
        text = f"{library} has multiplied it in. DART then gives the whole tree a weight."
    elif visit.number == 1 and telling.model.kept_start is Start.IN_FIRST_TREE:
        text = (
            f"{library} has multiplied it in. Its own dump of this one tree includes the start too."
        )
    else:
        text = f"{library} stores this model's leaves multiplied by it, so add the leaf as it is."
    return Note("The learning rate is already in the leaf", text)


def _about_residual(telling: Telling, visit: Visit) -> list[str]:
    """What was left to correct, and whether the tree pushes this row the right way."""
    if telling.account.observed is None:
        return []
    before = visit.number - 1
    residual = telling.account.residuals.item(before, visit.output)
    shown = telling.show_residual(before, visit.output)
    if telling.model.link is Link.SOFTMAX:
        sentences = [
            f"Before this round, the row's residual for that class was {shown}, in probability."
        ]
    elif telling.has_probabilities:
        sentences = [f"Before this tree, the row's residual was {shown}, in probability."]
    else:
        sentences = [f"Before this tree, the row's residual was {shown}."]
    if residual * visit.added > 0:
        sentences.append("The leaf pushes the right way to correct it.")
    elif residual * visit.added < 0:
        sentences.append(
            "The leaf pushes this row the wrong way: it has one value for all its rows."
        )
    return sentences
