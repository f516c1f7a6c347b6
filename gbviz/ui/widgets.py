"""A session's controls, drawn as Streamlit widgets."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import segno
import streamlit as st
from msgspec.structs import replace
from starlette.formparsers import MultiPartParser

from gbviz.render.messages import message_html
from gbviz.session import controls as c
from gbviz.session.action import Action
from gbviz.ui.slots import slot
from gbviz.ui.visits import current

# By default the web server spools an upload of over 1 MB to disk. Zero keeps it in memory.
MultiPartParser.spool_max_size = 0


@dataclass
class _Widget:
    key: str
    options: object
    value: object  # as the browser has it


def draw(controls: c.Controls) -> None:
    """In one container, so that what follows keeps its place whatever is drawn here."""
    with st.container():
        for control in controls:
            _draw(control)


def draw_dialog(dialog: c.Dialog) -> None:
    visit = current()

    @st.dialog(dialog.title, width="medium", on_dismiss=lambda: visit.apply(dialog.close))
    def show(revision: int) -> None:
        if st.session_state.pop("has_acted", False) and visit.session.revision != revision:
            st.rerun()  # a press in a dialog reruns only the dialog
        draw(dialog.controls)

    show(visit.session.revision)


def begin_run() -> None:
    """Only a widget that the last run drew can be taken up again."""
    state = st.session_state
    state["last_widgets"], state["widgets"] = (
        state.get("widgets") or state.get("last_widgets", {}),
        {},
    )
    state.pop("has_acted", None)


def _draw(control: c.Control) -> None:
    match control:
        case c.Field():
            _draw_field(control)
        case c.Button(label, action, tip, look, is_enabled, repeats):
            key = f"{'repeats' if repeats else 'once'} {label} {action.name} {action.table}"
            st.button(
                label, key, tip or None, _apply, (action,), type=look, disabled=not is_enabled
            )
        case c.Text(lines, is_problem):
            st.html(message_html(lines, is_problem))  # Streamlit's own boxes would read Markdown
        case c.Prose(markdown, "heading"):
            st.subheader(markdown, anchor=False)
        case c.Prose(markdown, look):
            (st.caption if look == "caption" else st.markdown)(markdown)
        case c.Code(text, language):
            st.code(text, language)
        case c.Meter(label, share):
            st.progress(share, label)
        case c.QrCode(link, width):
            picture = segno.make(link, error="l", micro=False).png_data_uri(scale=8, border=3)
            st.image(picture, width=width, alt="QR code of the link")
        case c.Menu(label, inner, table):
            with st.popover(label, key=f"{label} {table}", on_change="rerun"):
                draw(inner)
        case c.Group(_, "instant", name):
            slot("controls", name)
        case c.Group(inner, "columns"):
            for column, each in zip(st.columns(len(inner), gap="medium"), inner, strict=True):
                with column:
                    _draw(each)
        case c.Group(inner, look):
            is_row = look == "row"
            with st.container(
                border=look == "card",
                horizontal=is_row,
                vertical_alignment="bottom" if is_row else "top",
                height="stretch" if look == "card" else "content",
            ):
                for each in inner:
                    _draw(each)


def _draw_field(field: c.Field) -> None:
    label, value, widget = field.label, field.value, _widget_for(field)
    common: dict[str, Any] = {"key": widget.key, "on_change": _reporter(field, widget)}
    if isinstance(field, c.Fold):
        with st.expander(label, value, **common):
            draw(field.controls)
        return
    common["help"] = field.tip or None
    match field:
        case c.Choice():
            _draw_choice(field, common)
        case c.Toggle():
            st.toggle(label, value, **common)
        case c.Number(step=step, width=width):
            # With no limits of its own: the session refuses a number, and says why.
            digits = "%d" if isinstance(step, int) else "%g"
            st.number_input(
                label, value=value, step=step, format=digits, width=width or "stretch", **common
            )
        case c.OptionalNumber():
            st.text_input(label, value, placeholder="Off", **common)
        case c.Upload():
            st.file_uploader(label, **common)
        case c.TextForm(submit=submit):
            with st.form(f"{widget.key}-form", border=False):
                st.text_area(label, key=widget.key)
                st.form_submit_button(submit, on_click=common["on_change"])


def _draw_choice(field: c.Choice, common: dict[str, Any]) -> None:
    label, value, options = field.label, field.value, list(field.options)
    common |= {"options": options, "format_func": field.options.__getitem__}
    index = options.index(value) if value in options else None
    match field.look:
        case "radio":
            st.radio(label, index=index, **common)
        case "pills":
            st.pills(label, default=value, required=True, **common)
        case "many":
            st.multiselect(label, default=value, **common)
        case "bare list":
            st.selectbox(
                label, index=index, label_visibility="collapsed", filter_mode=None, **common
            )
        case _:
            common["width"] = field.width or "stretch"
            st.selectbox(label, index=index, placeholder="Guess", **common)


def _widget_for(field: c.Field) -> _Widget:
    """The last one, if it shows what the session has. Otherwise a new one, under a new key.

    A browser reports every widget's value with each message, also to a server that has just
    restarted. No widget is ever given another value, so no such report can pass for a change.
    """
    state, options = st.session_state, getattr(field, "options", None)
    identity: Hashable = current().drawn_page, field.label, field.action
    widget: _Widget | None = state["last_widgets"].get(identity)
    if widget is None or (widget.value, widget.options) != (field.value, options):
        widget = _Widget(f"field-{secrets.token_hex(6)}", options, field.value)
    state["widgets"][identity] = widget
    return widget


def _reporter(field: c.Field, widget: _Widget) -> Callable[[], None]:
    def report() -> None:
        value = st.session_state.get(widget.key, widget.value)
        if value == widget.value:
            return
        widget.value = value
        if isinstance(field, c.Upload):
            widget.value, content = "used", value.getvalue()
            _apply(replace(field.action, subject=value.name, value=content))
        else:
            _apply(field.action.with_value(value))

    return report


def _apply(action: Action) -> None:
    st.session_state["has_acted"] = True
    current().apply(action)
