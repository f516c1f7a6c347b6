"""Small seeded tables with friendly numbers."""

import numpy as np

from gbviz.data.sheet import Column, Kind, Sheet, as_cells
from gbviz.data.workspace import Workspace
from gbviz.engine.settings import Settings

# A number with its step, a category with its values, and what is predicted.
_THEMES = [
    ("Hours studied", 1, "Took notes", ["Yes", "No"], "Passed", "student"),
    ("Age", 10, "Has a garden", ["Yes", "No"], "Owns a dog", "person"),
    ("Temperature", 4, "Sky", ["Clear", "Cloudy"], "Picnic", "day"),
    ("Price", 10, "Cover", ["Hard", "Soft"], "Sold", "book"),
    ("Distance", 2, "Weather", ["Dry", "Wet"], "Cycled", "trip"),
]


def fresh_table(random: np.random.Generator) -> Workspace:
    number, step, category, values, target, noun = _THEMES[random.integers(len(_THEMES))]
    rows = int(random.integers(5, 8))
    *amounts, new_amount = (random.permutation(9)[: rows + 1] + 1) * step
    classes = random.permutation(np.arange(rows) < random.integers(2, rows - 1))
    sheet = Sheet(
        (
            Column(number, Kind.NUMBER, as_cells(map(str, sorted(amounts)))),
            Column(category, Kind.CATEGORY, as_cells(values)[random.permutation(rows) % 2]),
            Column(target, Kind.CATEGORY, as_cells(["No", "Yes"])[classes * 1]),
        )
    )
    rate = float(random.choice([0.2, 0.4, 0.5, 0.8]))
    settings = Settings((number, category), "Yes", learning_rate=rate, max_leaves=2)
    newcomer = {number: str(new_amount), category: values[random.integers(2)]}
    return Workspace("Practice", sheet, target, settings, newcomer, row_noun=noun)
