"""Scenes as the JSON that the player's script reads. Text is escaped here, once."""

import re
from html import escape

import orjson

from gbviz.lesson.controls import button
from gbviz.lesson.glossary import TERMS
from gbviz.lesson.scene import Action, Deck, Note, Scene
from gbviz.render.figure import Figure, Json

_TERM = re.compile(rf"\b({'|'.join(sorted(TERMS, key=len, reverse=True))})s?\b", re.IGNORECASE)


def dumps(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY)


def outline(deck: Deck) -> list[object]:
    return [
        [key, label, joiner, [list(p) for p in phases]]
        for key, label, joiner, phases in deck.chapters
    ]


def scene_json(scene: Scene) -> Json:
    return {
        "layout": scene.layout,
        "heading": escape(scene.heading),
        "question": escape(scene.question),
        "questionTree": scene.question_tree,
        "sentence": _with_terms(scene.sentence) + _button(scene.link),
        "tabs": scene.tabs,
        "controls": scene.controls,
        "table": scene.table,
        "tree": scene.tree,
        "formula": scene.formula,
        "rowFormulas": scene.row_formulas,
        "notes": "".join(map(_note, scene.notes)),
        "figures": [_figure(figure) for figure in scene.figures],
        "hasEveryRow": scene.has_every_row,
    }


def _with_terms(sentence: str) -> str:
    """The first use of each term carries its explanation."""
    seen: set[str] = set()

    def explain(match: re.Match[str]) -> str:
        name = match[1] if match[1] in TERMS else match[1].lower()
        if name in seen or name not in TERMS:
            return match[0]
        seen.add(name)
        tip = escape(TERMS[name])
        return f'<dfn tabindex="0" aria-description="{tip}" data-tip="{tip}">{match[0]}</dfn>'

    return _TERM.sub(explain, escape(sentence))


def _button(action: Action | None) -> str:
    return "" if action is None else " " + button(action)


def _note(note: Note) -> str:
    css = "term" if note.is_term else "note"
    return f'<p class="{css}"><b>{escape(note.title)}.</b> {escape(note.text)}{_button(note.action)}</p>'


def _figure(figure: Figure) -> Json:
    legend = "".join(
        f'<span><span class="{key.css}" aria-hidden="true">{key.glyph}</span> {escape(key.label)}</span>'
        for key in figure.legend
    )
    return {
        "caption": f"<b>{escape(figure.title)}</b>{legend}",
        "alt": f"{figure.title}. {figure.alt}",
        "data": figure.data,
        "layout": figure.layout,
        "spots": figure.spots,
        "action": figure.action,
        "takesPoints": figure.takes_points,
    }
