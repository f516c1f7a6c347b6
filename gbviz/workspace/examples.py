"""The tables that ship with gbviz."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files

from gbviz.data.read_options import ReadOptions
from gbviz.data.reading import read
from gbviz.engine.settings import Settings
from gbviz.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Example:
    file: str
    about: str  # Markdown: the point it makes, and whose it is
    target: str
    settings: Settings
    new_row: Mapping[str, str] = field(default_factory=dict)
    row_noun: str = "row"


TROLL_2 = "Who loves Troll 2?"
VIDEO = Settings(n_trees=2, learning_rate=0.8, max_leaves=3)

EXAMPLES = {
    TROLL_2: Example(
        "troll2.csv",
        "From StatQuest's [Gradient Boost Part 3](https://www.youtube.com/watch?v=jxuNLH5dXCs), "
        "by Josh Starmer.",
        "Loves Troll 2",
        VIDEO,
        {"Likes Popcorn": "Yes", "Age": "25", "Favorite Color": "Green"},
        "person",
    ),
    "Four rows (Maël Fabien)": Example(
        "four_rows.csv",
        "From Maël Fabien's [article on gradient boosting classification]"
        "(https://github.com/maelfabien/maelfabien.github.io/blob/"
        "51c719ce826e467985b8551f86d8046e52b69cec/_posts/2019-5-4-GradientBoostC.md). For its numbers, "
        "use X1 ≤ 1.55 under Why it works › Split.",
        "Y",
        Settings(n_trees=2, max_leaves=2),
    ),
    "Two switches (XOR)": Example(
        "xor.csv",
        "No one question helps, but two in a row do. Try it with two leaves per tree.",
        "Light is on",
        replace(VIDEO, max_leaves=4),
        {"Top switch": "Up", "Bottom switch": "Down"},
    ),
    "A mislabelled row": Example(
        "mislabelled.csv",
        "Row 8 is wrong. Watch the later trees bend to fit it.",
        "Passed",
        replace(VIDEO, n_trees=4),
        {"Hours studied": "8.2"},
        "student",
    ),
    "A rare class": Example(
        "imbalance.csv",
        "Two frauds in twelve. The first guess says No to all, and is mostly right.",
        "Fraud",
        Settings(n_trees=4, learning_rate=0.3),
        {"Amount": "250", "Abroad": "Yes"},
        "payment",
    ),
    "Weights (regression)": Example(
        "weights.csv",
        "From StatQuest's [Gradient Boost Part 1](https://www.youtube.com/watch?v=3CC4N4z3GJc), "
        "by Josh Starmer.",
        "Weight (kg)",
        Settings(n_trees=2, max_leaves=4),
        {"Height (m)": "1.7", "Favorite Color": "Green", "Gender": "Female"},
        "person",
    ),
    "A wild value (Huber)": Example(
        "commutes.csv",
        "Made-up journeys, of which row 6 broke down. Huber loss caps its error. Try squared error.",
        "Minutes",
        Settings(n_trees=3, learning_rate=0.5, max_leaves=2, loss="huber"),
        {"Distance (km)": "10"},
        "journey",
    ),
    "Drug dosage (XGBoost)": Example(
        "dosage.csv",
        "From StatQuest's [XGBoost for classification](https://www.youtube.com/watch?v=8b1JEDvenQU), "
        "by Josh Starmer. Try λ = 1, or γ = 3.",
        "Effective",
        Settings(
            method="xgboost",
            n_trees=2,
            learning_rate=0.3,
            max_depth=2,
            reg_lambda=0,
            base_score=0.5,
        ),
        {"Dosage": "10"},
        "patient",
    ),
    "Penguins (three classes)": Example(
        "penguins.csv",
        "344 real penguins. Data by Gorman, Williams and Fraser, packaged by Horst, Hill and "
        "Gorman (CC0).",
        "species",
        Settings(
            ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"),
            n_trees=5,
            learning_rate=0.3,
        ),
        {
            "bill_length_mm": "49",
            "bill_depth_mm": "18.5",
            "flipper_length_mm": "196",
            "body_mass_g": "3700",
        },
        "penguin",
    ),
}


@cache
def example(title: str) -> Workspace:
    about = EXAMPLES[title]
    content = files("gbviz.data").joinpath("examples", about.file).read_bytes()
    sheet = read(content, ReadOptions(encoding="utf-8", separator=",", header=True)).sheet
    workspace = Workspace.guess(title, sheet, about.target, about.settings)
    return replace(workspace, new_row=about.new_row, row_noun=about.row_noun)


def example_for(task: str) -> Workspace:
    return next(each for each in map(example, EXAMPLES) if each.settings.task == task)
