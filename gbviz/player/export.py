"""The whole Walkthrough as one HTML file that needs no server and no network."""

import base64
import gzip
import json
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from gbviz.engine.run import Run
from gbviz.errors import InputError
from gbviz.formatting import count
from gbviz.lesson.scene import Place, places
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.limits import MAX_EXPORT_STEPS
from gbviz.player import files
from gbviz.player.wire import dumps, outline, scene_json
from gbviz.render.documents import framed, offline_page
from gbviz.render.markup import Html

_CHUNK = 25  # scenes packed together; the page unpacks only those that it needs
_NOTEBOOK_STEPS = 600


def step_count(deck: Walkthrough) -> int:
    return sum(phase.steps for chapter in deck.chapters for phase in chapter.phases)


def offline_lesson(deck: Walkthrough, title: str, start: str = "") -> Html:
    if (steps := step_count(deck)) > MAX_EXPORT_STEPS:
        raise InputError(
            f"This lesson has {count(steps, 'step')}, and an offline one holds at most "
            f"{MAX_EXPORT_STEPS:,}. Use fewer trees or fewer leaves."
        )
    deck = deck.with_fixed_row()
    every = places(deck)
    chunks = [
        _base64(
            gzip.compress(
                dumps([scene_json(deck.scene(p)) for p in every[i : i + _CHUNK]]), 6, mtime=0
            )
        )
        for i in range(0, steps, _CHUNK)
    ]
    first = str(Place.nearest(deck, start))
    lesson = {"chapters": outline(deck), "chunks": chunks, "chunkSize": _CHUNK, "start": first}
    modules = {
        f"gbviz/{name}": "data:text/javascript;base64,"
        + _base64(code.replace('from "./', 'from "gbviz/').encode())
        for name, code in files.modules().items()
    }
    imports, plotly = json.dumps({"imports": modules}), files.plotly_script().decode()
    return offline_page(title, files.stylesheet(), dumps(lesson).decode(), imports, plotly)


def notebook_view(run: Run) -> str:
    """The offline lesson in a frame. Of a long run, it has the first trees."""
    deck, remark = Walkthrough(run), ""
    # Each tree also has a step in the last chapter.
    sizes = [1 + sum(p.steps for p in chapter.phases) for chapter in deck.chapters[1:-2]]
    kept = max(1, bisect_right(list(accumulate(sizes)), _NOTEBOOK_STEPS) // len(run.start))
    if kept < run.n_rounds:
        settings = replace(run.settings, n_trees=kept)
        deck = Walkthrough(replace(run, settings=settings, rounds=run.rounds[: kept + 1]))
        remark = (
            f"Showing the model of the first {count(kept, deck.story.unit)}, of {run.n_rounds}."
        )
    return framed(offline_lesson(deck, run.data.target), remark)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
