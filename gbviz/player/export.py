"""The whole Walkthrough as one HTML file that needs no server and no network."""

import base64
import gzip
import json
from bisect import bisect_right
from dataclasses import replace
from html import escape
from itertools import accumulate

from gbviz.engine.run import Run
from gbviz.errors import InputError
from gbviz.formatting import count
from gbviz.lesson.scene import Place, places
from gbviz.lesson.walkthrough import Walkthrough
from gbviz.limits import MAX_EXPORT_STEPS
from gbviz.player import files
from gbviz.player.wire import dumps, outline, scene_json

_CHUNK = 25  # scenes packed together; the page unpacks only those that it needs
_NOTEBOOK_STEPS = 600

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title} · gbviz</title>
<style>{styles}</style>
<body class="gb standalone">
<main class="gb-frame"></main>
<footer>Made with gbviz. The method follows StatQuest's “Gradient Boost” videos, by Josh Starmer.</footer>
<script type="application/json" id="lesson">{lesson}</script>
<script type="importmap">{imports}</script>
<script>{plotly}</script>
<script type="module">import "gbviz/offline.js";</script>
</html>
"""


def step_count(deck: Walkthrough) -> int:
    return sum(phase.steps for chapter in deck.chapters for phase in chapter.phases)


def offline_lesson(deck: Walkthrough, title: str, start: str = "") -> str:
    if (steps := step_count(deck)) > MAX_EXPORT_STEPS:
        raise InputError(
            f"This lesson has {count(steps, 'step')}, and an offline one holds at most "
            f"{MAX_EXPORT_STEPS:,}. Use fewer trees or fewer leaves."
        )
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
    return _PAGE.format(
        title=escape(title),
        styles=files.stylesheet(),
        lesson=dumps(lesson).decode().replace("<", "\\u003c"),
        imports=json.dumps({"imports": modules}),
        plotly=files.plotly_script().decode(),
    )


def notebook_view(run: Run) -> str:
    """The offline lesson in a frame. Of a long run, it has the first trees."""
    deck, remark = Walkthrough(run), ""
    # Each tree also has a step in the last chapter.
    sizes = [1 + sum(p.steps for p in chapter.phases) for chapter in deck.chapters[1:-2]]
    kept = max(1, bisect_right(list(accumulate(sizes)), _NOTEBOOK_STEPS) // len(run.start))
    if kept < run.n_rounds:
        settings = replace(run.settings, n_trees=kept)
        deck = Walkthrough(replace(run, settings=settings, rounds=run.rounds[: kept + 1]))
        remark = f"<p>Showing the model of the first {count(kept, deck.story.unit)}, of {run.n_rounds}.</p>"
    page = escape(offline_lesson(deck, run.data.target))
    frame = 'title="gbviz lesson" style="width:100%;height:720px;border:0" allow="fullscreen"'
    return f'{remark}<iframe {frame} srcdoc="{page}"></iframe>'


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
