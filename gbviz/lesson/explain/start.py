"""The start, beside the row's values, and the residual that it leaves."""

from gbviz.formatting import count, number
from gbviz.lesson.explain.overview import ranked_features
from gbviz.lesson.explain.questions import own_value
from gbviz.lesson.explain.telling import Telling
from gbviz.lesson.glossary import term
from gbviz.lesson.scene import Note, Scene
from gbviz.lesson.tree_picture import start_html
from gbviz.models.ensemble import Link, Start
from gbviz.render.formula import Num, Word, equation, exact, statement
from gbviz.render.history_charts import residual_path_chart
from gbviz.render.tables import draw_grid

MOST_LINES = 200  # of features in a table
_DART = Note(
    "DART", "Each tree was fitted with some earlier ones left out, so it saw other residuals."
)


def start_scene(telling: Telling) -> Scene:
    model, output, start = telling.model, telling.output, telling.show(telling.scores[0])
    if model.kept_start is Start.OTHER_MODEL:
        sentences = ["This model takes its start from another one, its “init”, before any tree."]
    else:
        sentences = ["Every row's sum begins with this number, whatever its values."]
    if model.link is not Link.IDENTITY:
        first = telling.show_prediction(0, output)
        sentences.append(f"The {telling.prediction_of(output)} is then {first}.")
    features = model.features
    is_long = len(features) > MOST_LINES
    columns = ranked_features(telling)[:MOST_LINES] if is_long else range(len(features))
    lines = [[features[i].name, own_value(telling.account, i)] for i in columns]
    return Scene(
        f"The model starts the {telling.score_of(output)} at {start}",
        " ".join(sentences),
        table=draw_grid(["Feature", "This row"], lines, css="slim dense"),
        tree=start_html(f"{telling.score} {start}"),
        formula=telling.link_formula(0)
        or statement(Word("start"), Num(telling.scores[0]), digits=telling.digits),
        notes=_notes(telling),
        layout="focus tree",
    )


def residual_scene(telling: Telling) -> Scene:
    """What the first tree has to correct."""
    account, output = telling.account, telling.output
    assert account.observed is not None
    observed, residual = float(account.observed[output]), account.residuals.item(0, output)
    if not telling.class_names:
        sentence = f"This row's observed value is {number(observed, telling.residual_digits)}."
    elif observed:
        sentence = f"This row is {telling.class_names[output]}, which counts as 1."
    else:
        sentence = f"This row is not {telling.class_names[output]}, which counts as 0."
    formula = equation(
        Word("residual"),
        Word("observed") - Word(telling.prediction),
        worked=(exact if telling.class_names else Num)(observed)
        - Num(account.predictions.item(0, output)),
        result=residual,
        digits=telling.residual_digits,
    )
    trees = count(len(telling.visits), "tree")
    return Scene(
        f"The start leaves a residual of {telling.show_residual(0, output)}",
        f"{sentence} Trees are fitted to correct what is still wrong about the training rows. "
        f"The chart shows what is left for this row, through {trees}.",
        figures=[residual_path_chart(account.residuals[:, output], telling.has_probabilities)],
        formula=formula,
        notes=[term("residual"), *[_DART] * telling.model.is_dart],
        layout="focus panorama",
    )


def _notes(telling: Telling) -> list[Note]:
    notes = []
    if telling.model.kept_start is Start.IN_FIRST_TREE:
        text = (
            f"{telling.model.library} stores no start of its own: it adds it to all of tree 1. "
            "This is the value at that tree's root, and its leaves are shown without it."
        )
        notes.append(Note("Where it is kept", text))
    if telling.account.is_transformed:
        text = "These values are what its earlier steps make of your row. The trees see only these."
        notes.append(Note("A pipeline", text))
    return notes or telling.score_note()
