"""Whatever is read gives a result or an InputError. GBVIZ_FUZZ multiplies the number of tries."""

import json
import os
import random
from contextlib import suppress

import pytest

from benchmarks.harness import ROOT
from gbviz.data.reading import read
from gbviz.data.writing import sheet_xlsx
from gbviz.errors import InputError
from gbviz.lesson.practice.answers import readings
from gbviz.workspace import lesson_files
from gbviz.workspace.examples import TROLL_2, example
from gbviz.workspace.workspace import Workspace
from tests.helpers import check_scene, explore, scenes, walkthrough

TRIES = 300 * int(os.environ.get("GBVIZ_FUZZ", 1))
TAUGHT = set()
PIECES = [
    *',;\t|"\n\r #-.%()/0e',
    "NA",
    "1e308",
    "1e-320",
    "é",
    "\0",
    "\ufeff",
    "1,250",
    "Total",
    "9" * 30,
    "٣",
    "²",
]
VALUES = [
    None,
    True,
    -1,
    0,
    1e300,
    10**30,
    "",
    "x",
    "1:0:L",
    [],
    [[]],
    {},
    {"a": 1},
    0.5,
    "huber",
    "xgboost",
]


def mangled(text, draw):
    for _ in range(draw.randint(1, 6)):
        start = draw.randrange(len(text) + 1)
        text = (
            text[:start]
            + draw.choice([*PIECES, ""])
            + text[start + draw.choice([0, 0, 1, 3, 20]) :]
        )
    return text


def outcomes(attempt):
    """How many tries gave a result. Any other error than an InputError fails the test."""
    results = 0
    for seed in range(TRIES):
        with suppress(InputError):
            try:
                attempt(random.Random(seed))
            except Exception as error:
                error.add_note(f"seed {seed}")
                raise
            results += 1
    return results


def teach(workspace):
    """Much damage changes nothing that a lesson is made from, and a lesson needs checking only once."""
    workspace = workspace.with_settings(n_trees=1)
    data = vars(workspace.dataset())
    cells = [value.tolist() if hasattr(value, "tolist") else value for value in data.values()]
    lesson = repr([cells, vars(workspace) | {"sheet": None, "title": None}])
    if lesson not in TAUGHT:
        for place, scene in scenes(walkthrough(workspace)).items():
            check_scene(scene, place)
        TAUGHT.add(lesson)


@pytest.mark.parametrize("name", ["troll2", "weights"])
def test_text_tables(name):
    text = (ROOT / f"gbviz/data/examples/{name}.csv").read_text()

    def attempt(draw):
        content = mangled(text, draw).encode(
            draw.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace"
        )
        teach(Workspace.guess("", read(content).sheet))

    assert 20 < outcomes(attempt) < TRIES


def test_workbooks():
    book = sheet_xlsx(example(TROLL_2).sheet)

    def attempt(draw):
        content = bytearray(book)
        content[draw.randrange(len(book))] = draw.randrange(256)
        read(bytes(content[: draw.choice([len(book), len(book), draw.randrange(len(book))])]))

    assert 0 < outcomes(attempt) < TRIES


def test_lesson_files():
    saved = (ROOT / "tests/samples/v1.gbviz").read_bytes()

    def attempt(draw):
        document = holder = json.loads(lesson_files.to_file(lesson_files.from_file(saved)))
        while True:
            key = draw.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and draw.random() < 0.85):
                break
            holder = holder[key]
        holder[key] = draw.choice(VALUES)
        lesson = lesson_files.from_file(json.dumps(document).encode())
        lesson_files.to_file(lesson)
        teach(lesson.workspace)
        scenes(explore(lesson.workspace, lesson.view_state))

    assert 20 < outcomes(attempt) < TRIES


def test_links():
    """The text inside is mangled as well as the link itself, or no try would get past its checksum."""
    link = (ROOT / "tests/samples/v2.link").read_text().strip()
    text = lesson_files.unpack(link).decode()

    def attempt(draw):
        start = draw.randrange(len(text))
        inner = text[:start] + draw.choice([*PIECES, ""]) + text[start + 1 :]
        code = lesson_files.pack(inner.encode())
        teach(lesson_files.from_link(draw.choice([code, code, mangled(link, draw)])).workspace)

    assert 10 < outcomes(attempt) < TRIES


def test_answers():
    assert 0 < outcomes(lambda draw: readings(mangled("ln(2/3)-0.75", draw))) < TRIES
