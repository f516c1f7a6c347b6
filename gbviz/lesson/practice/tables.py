"""Small seeded tables with friendly numbers."""

from dataclasses import replace

import numpy as np

from gbviz.data.sheet import Column, Kind, Sheet, as_cells
from gbviz.engine.settings import Settings
from gbviz.engine.task import Task
from gbviz.workspace.workspace import Workspace

# A number with its step, a category with its values, a row's name, and a target for each task.
_THEMES = [
    ("Hours studied", 1, "Took notes", ["Yes", "No"], "student", "Passed", "Mark", "Grade"),
    ("Age", 10, "Has a garden", ["Yes", "No"], "person", "Owns a dog", "Minutes walked", "Team"),
    ("Temperature", 4, "Sky", ["Clear", "Cloudy"], "day", "Picnic", "Visitors", "Route"),
    ("Price", 10, "Cover", ["Hard", "Soft"], "book", "Sold out", "Copies sold", "Shelf"),
    ("Distance", 2, "Weather", ["Dry", "Wet"], "trip", "Cycled", "Minutes", "Fare"),
]


def fresh_table(random: np.random.Generator, like: Settings) -> Workspace:
    """With the task, method, λ and loss of `like`, and trees of one split."""
    number, step, category, values, noun, outcome, amount, group = _THEMES[
        random.integers(len(_THEMES))
    ]
    rows = int(random.integers(5, 8))
    *amounts, new_amount = (random.permutation(9)[: rows + 1] + 1) * step
    is_yes = random.permutation(np.arange(rows) < random.integers(2, rows - 1))
    groups = random.permutation([0, 1, 2, *random.integers(3, size=rows - 3)])
    target = {
        Task.BINARY: Column(outcome, Kind.CATEGORY, as_cells(["No", "Yes"])[is_yes * 1]),
        Task.MULTICLASS: Column(group, Kind.CATEGORY, as_cells(["Blue", "Green", "Red"])[groups]),
        Task.REGRESSION: Column(
            amount, Kind.NUMBER, as_cells(map(str, 5 * random.integers(2, 19, rows)))
        ),
    }[Task(like.task or Task.BINARY)]
    sheet = Sheet(
        (
            Column(number, Kind.NUMBER, as_cells(map(str, sorted(amounts)))),
            Column(category, Kind.CATEGORY, as_cells(values)[random.permutation(rows) % 2]),
            target,
        )
    )
    rate = float(random.choice([0.2, 0.4, 0.5, 0.8]))
    settings = Settings(
        (number, category),
        learning_rate=rate,
        max_leaves=2,
        max_depth=1,
        task=like.task,
        method=like.method,
        loss=like.loss,
        reg_lambda=like.reg_lambda,
    )
    new_row = {number: str(new_amount), category: values[random.integers(2)]}
    return replace(
        Workspace.guess("Practice", sheet, target.name, settings), new_row=new_row, row_noun=noun
    )
