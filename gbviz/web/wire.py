"""Scenes as the JSON that the player's script reads."""

from collections.abc import Iterable
from typing import Any

import msgspec

from gbviz.lesson.shared.glossary import TIPS
from gbviz.lesson.shared.scene import Chapter, Scene
from gbviz.render import words
from gbviz.render.figure import Figure, Json
from gbviz.render.markup import Html, joined


def _plain(value: Any) -> object:
    """`Html`, and NumPy's arrays and scalars, are all that msgspec does not know."""
    return str(value) if isinstance(value, Html) else value.tolist()


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)


def dumps(value: object) -> bytes:
    return _ENCODER.encode(value)


def outline(chapters: Iterable[Chapter]) -> list[object]:
    return [
        [key, label, joiner, [list(p) for p in phases]] for key, label, joiner, phases in chapters
    ]


def scene_json(scene: Scene, with_question: bool = True) -> Json:
    question = scene.question if with_question else None
    return {
        "layout": scene.layout,
        "heading": words.plain(scene.heading),
        "question": question and scene_json(question),
        "lacksQuestion": bool(scene.make_question) and not with_question,
        "sentence": words.sentence(scene.sentence, TIPS, scene.link),
        "tabs": scene.tabs,
        "controls": scene.controls,
        "table": scene.table,
        "tree": scene.tree,
        "algorithm": scene.algorithm,
        "formula": words.folded(*scene.fold[:3], scene.formula) if scene.fold else scene.formula,
        "rowFormulas": scene.row_formulas,
        "notes": joined(words.note(*note) for note in scene.notes),
        "teacher": scene.teacher,
        "figures": [_figure(figure) for figure in scene.figures],
        "hasEveryRow": scene.has_every_row,
    }


def _figure(figure: Figure) -> Json:
    return {
        "caption": words.caption(figure),
        "alt": f"{figure.title}. {figure.alt}",
        "data": figure.data,
        "layout": figure.layout,
        "spots": figure.spots,
        "action": figure.action,
        "takesPoints": figure.takes_points,
        "dragged": figure.dragged,
        "slot": figure.slot,
    }
