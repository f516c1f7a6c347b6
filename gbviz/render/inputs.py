"""Fields, buttons and boxes around the stage, as HTML.

`action` and every option's value are JSON, which gbviz/client/assets/controls.js sends back.
A `data-key` says what an element stands for, so that half-typed text never passes to another field.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from gbviz.render.markup import Html


class Label(NamedTuple):
    text: str
    tip: str
    action: str
    width: int | None = None


class Option(NamedTuple):
    value: str
    text: str
    is_chosen: bool


def toggle(label: Label, is_on: bool) -> Html:
    box = f'<input type="checkbox" role="switch"{_flag("checked", is_on)}>'
    return _field(label, "toggle", f"<label>{box}{escape(label.text)}</label>{_tip(label)}")


def number(label: Label, value: float, step: float) -> Html:
    return _labelled(label, f'<input type="number" {_name(label)} value="{value}" step="{step}">')


def optional_number(label: Label, text: str) -> Html:
    more = 'placeholder="Off" autocomplete="off"'
    return _labelled(label, f'<input type="text" {_name(label)} value="{escape(text)}" {more}>')


def select(label: Label, options: Sequence[Option], shows_label: bool) -> Html:
    items = "".join(
        f'<option value="{escape(value)}"{_flag("selected", is_chosen)}>{escape(text)}</option>'
        for value, text, is_chosen in options
    )
    if not any(option.is_chosen for option in options):
        items = f"<option selected disabled>Guess</option>{items}"
    field = f"<select {_name(label)}>{items}</select>"
    return _labelled(label, field) if shows_label else _field(label, "list", field)


def slider(label: Label, stops: Sequence[Option]) -> Html:
    at = next((index for index, stop in enumerate(stops) if stop.is_chosen), 0)
    listed = "".join(f'<data value="{escape(s.value)}">{escape(s.text)}</data>' for s in stops)
    shown = escape(stops[at].text)
    return _field(
        label,
        "stops",
        f'{_title(label)}<b aria-hidden="true">{shown}</b><input type="range" {_name(label)} '
        f'max="{len(stops) - 1}" value="{at}" aria-valuetext="{shown}"><div hidden>{listed}</div>',
    )


def boxes(label: Label, options: Sequence[Option], look: str) -> Html:
    """Check boxes if `look` is "many", and otherwise radio buttons."""
    kind, role = ("checkbox", "group") if look == "many" else ("radio", "radiogroup")
    items = "".join(
        f'<label><input type="{kind}" name="{escape(label.text)}" value="{escape(value)}"'
        f"{_flag('checked', is_chosen)}>{escape(text)}</label>"
        for value, text, is_chosen in options
    )
    return _field(label, look, f'{_title(label)}<div role="{role}" {_name(label)}>{items}</div>')


def upload(label: Label) -> Html:
    return _field(label, "upload", f'{_title(label)}<input type="file" {_name(label)}>')


def text_form(label: Label, submit: str) -> Html:
    area = f'<textarea rows="5" {_name(label)}></textarea>'
    press = f'<button class="secondary">{escape(submit)}</button>'
    return _field(label, "form", f"<form>{_title(label)}{area}{press}</form>")


def fold(label: str, action: str, is_open: bool, inner: str) -> Html:
    """`action` turns it the other way."""
    state = f'aria-expanded="{str(is_open).lower()}" data-press="{escape(action)}" data-repeats'
    opener = f"<button {state}>{escape(label)}</button>"
    return Html(f'<div class="fold" data-key="{escape(label)}">{opener}{inner}</div>')


def button(label: Label, look: str, is_enabled: bool, repeats: bool) -> Html:
    more = _flag("disabled", not is_enabled) + _flag("data-repeats", repeats)
    more += f' title="{escape(label.tip)}"' if label.tip else ""
    return Html(
        f'<button class="{look}" data-key="{escape(label.text)}" '
        f'data-press="{escape(label.action)}"{more}>{escape(label.text)}</button>'
    )


@lru_cache(256)
def prose(markdown: str, look: str) -> Html:
    from markdown_it import MarkdownIt  # only the site has it, and only the site draws prose

    tag = "h2" if look == "heading" else "p"
    parser = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link"])
    words = parser.renderInline(markdown).replace("<a ", '<a target="_blank" rel="noreferrer" ')
    return Html(f'<{tag} class="prose {look}">{words}</{tag}>')


def code(text: str) -> Html:
    copy = '<button class="secondary" data-copies aria-label="Copy to clipboard">Copy</button>'
    return Html(
        f'<div class="code"><pre tabindex="0"><code>{escape(text)}</code></pre>{copy}</div>'
    )


def meter(label: str, share: float) -> Html:
    return Html(
        f'<label class="meter">{escape(label)}<progress value="{share}"></progress></label>'
    )


def image(source: str, alt: str, width: int) -> Html:
    return Html(f'<img src="{escape(source)}" alt="{escape(alt)}" width="{width}">')


def group(parts: Iterable[str], look: str) -> Html:
    return Html(f'<div class="group {look}" data-key="{look}">{"".join(parts)}</div>')


def menu(label: str, key: str, inner: str) -> Html:
    opener = f'<button class="secondary" aria-expanded="false">{escape(label)}</button>'
    return Html(f'<div class="menu" data-key="{escape(f"{label} {key}")}">{opener}{inner}</div>')


def dialog(title: str, close: str, inner: str) -> Html:
    closer = f'<button aria-label="Close" data-closes data-press="{escape(close)}">×</button>'
    return Html(f'<header><h2 id="dialog-title">{escape(title)}</h2>{closer}</header>{inner}')


def _labelled(label: Label, field: str) -> Html:
    return _field(label, "plain", _title(label) + field)


def _field(label: Label, look: str, inner: str) -> Html:
    width = f' style="width:{label.width}px"' if label.width else ""
    action = escape(label.action)
    return Html(
        f'<div class="field {look}" data-key="{escape(label.text)} {action}" '
        f'data-change="{action}"{width}>{inner}</div>'
    )


def _title(label: Label) -> str:
    return f'<span class="title">{escape(label.text)}</span>{_tip(label)}'


def _tip(label: Label) -> str:
    tip = escape(label.tip)
    return tip and f'<span class="tip" tabindex="0" role="img" aria-label="{tip}">?</span>'


def _name(label: Label) -> str:
    return f'aria-label="{escape(label.text)}"'


def _flag(name: str, is_set: bool) -> str:
    return f" {name}" if is_set else ""
