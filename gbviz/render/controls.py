"""Buttons and fields. Each has this one HTML form, on the stage, in the grid and in a panel.

A control names the `action` that it sends, and perhaps the `subject` that this is about, such as a
setting. `controls.js` adds the table on screen and a field's new value.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import msgspec

from gbviz.formatting import number
from gbviz.render.markup import NOTHING, Content, Html, element

Look = Literal["primary", "secondary", "tertiary", "link", "bare"]


class Control:
    def html(self) -> Html:
        raise NotImplementedError


@dataclass(frozen=True)
class Button(Control):
    label: str
    action: str = ""
    value: str = ""
    _: KW_ONLY
    subject: str = ""
    page: str = ""  # after any action, the browser follows the link to this page
    place: str = ""  # a step of the same deck to go to, which needs no session
    look: Look = "secondary"
    tip: str = ""
    is_enabled: bool = True
    is_current: bool = False  # as the open tab is
    is_default: bool = False  # Enter in an unchanged form presses it
    stands_for: Literal["next", "back"] | None = None  # that key or clicker button presses it
    repeats: bool = False  # a double click counts twice
    takes_tab: bool = True

    def html(self) -> Html:
        return self.around(self.label)

    def around(self, content: Content, **aria: str) -> Html:
        """The button with other content than its label, or with an ARIA state such as `pressed`."""
        return element(
            "button",
            content,
            class_=self.look,
            data_action=self.action or None,
            data_subject=self.subject or None,
            data_value=self.value or None,
            data_page=self.page or None,
            data_go=self.place or None,
            data_default=self.is_default,
            data_stands_for=self.stands_for,
            data_repeats=self.repeats,
            title=self.tip or None,
            tabindex=None if self.takes_tab else -1,
            disabled=not self.is_enabled,
            aria_current="true" if self.is_current else None,
            **{f"aria_{name}": state for name, state in aria.items()},
        )


@dataclass(frozen=True)
class Field(Control):
    label: str
    value: Any
    action: str
    subject: str = ""
    _: KW_ONLY
    tip: str = ""
    width: int | None = None  # in pixels; by default, whatever there is room for

    def framed(self, css: str, *content: Content) -> Html:
        """Its key keeps half-typed text from passing to another field when the page is redrawn."""
        return element(
            "div",
            content,
            class_=f"field {css}",
            data_key=f"{self.action} {self.subject}",
            data_action=self.action or None,
            data_subject=self.subject or None,
            style=f"width:{self.width}px" if self.width else None,
        )

    @property
    def _title(self) -> Html:
        return element("span", self.label, class_="title") + self._tip

    @property
    def _tip(self) -> Html:
        if not self.tip:
            return NOTHING
        return element("span", "?", class_="tip", tabindex=0, role="img", aria_label=self.tip)

    def _input(self, kind: str, **more: object) -> Html:
        """An attribute that is empty is left out."""
        attributes = {"type": kind, "aria_label": self.label, **more}
        given = {name: value for name, value in attributes.items() if value != ""}
        return element("input", **given)


@dataclass(frozen=True)
class Toggle(Field):
    def html(self) -> Html:
        box = element("input", type="checkbox", role="switch", checked=self.value)
        return self.framed("toggle", element("label", box, self.label), self._tip)


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    """It has no limits of its own: the session refuses a number, and says why."""

    step: float

    def html(self) -> Html:
        field = self._input("number", value=self.value, step=self.step)
        return self.framed("plain", self._title, field)


@dataclass(frozen=True, kw_only=True)
class TextField(Field):
    placeholder: str = ""
    choices: Sequence[str] = ()  # offered under the field

    def html(self) -> Html:
        field = self._input(
            "text",
            value=self.value,
            placeholder=self.placeholder,
            autocomplete="off",
            data_choices=_json(self.choices) if self.choices else None,
        )
        return self.framed("plain", self._title, field)


@dataclass(frozen=True, kw_only=True)
class TextForm(Field):
    """Its text is sent only when it is submitted."""

    submit: str
    lines: int = 1
    placeholder: str = ""
    version: int = 0  # when this changes, whatever was typed is cleared

    def html(self) -> Html:
        if self.lines > 1:
            field = element("textarea", self.value, aria_label=self.label, rows=self.lines)
        else:
            field = self._input(
                "text",
                value=self.value,
                placeholder=self.placeholder,
                autocomplete="off",
                data_version=self.version,
            )
        return self.framed("entry", element("form", self._title, field, Button(self.submit).html()))


@dataclass(frozen=True, kw_only=True)
class Upload(Field):
    """Sends the file's name as the action's subject, and its bytes as the value."""

    most_bytes: int

    def html(self) -> Html:
        field = self._input("file", data_most_bytes=self.most_bytes)
        return self.framed("upload", self._title, field)


@dataclass(frozen=True, kw_only=True)
class Slider(Field):
    """It sends each value that it passes, so that a picture keeps up with it."""

    low: float = 0
    high: float = 1
    step: float = 0.01
    shows_value: bool = True

    def html(self) -> Html:
        shown = NOTHING
        if self.shows_value:
            shown = element("b", number(self.value, None), aria_hidden="true")
        return self.framed("slider", self._title, self.track(), shown)

    def track(self) -> Html:
        return self._input(
            "range", min=self.low, max=self.high, step=self.step, value=self.value, data_live=True
        )


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """With the look "many", its value is a list.

    "stops" is a slider that sends once let go. Its number can be typed too, and is then sent as text.
    """

    options: Mapping[Any, str]  # each value's label
    look: Literal["list", "bare list", "stops", "radio", "pills", "many"] = "list"

    def html(self) -> Html:
        match self.look:
            case "list":
                return self.framed("plain", self._title, self._list())
            case "bare list":
                return self.framed("list", self._list())
            case "stops":
                return self.framed("stops", self._title, self._stops())
            case _:
                return self.framed(self.look, self._title, self._boxes())

    def _list(self) -> Html:
        items = [
            element("option", text, value=_json(value), selected=value == self.value)
            for value, text in self.options.items()
        ]
        if self.value not in self.options:
            items.insert(0, element("option", "Guess", selected=True, disabled=True))
        return element("select", items, aria_label=self.label)

    def _stops(self) -> Html:
        values, shown = list(self.options), self.options[self.value]
        place = values.index(self.value)
        track = self._input("range", max=len(values) - 1, value=place, aria_valuetext=shown)
        stops = (element("data", text, value=_json(value)) for value, text in self.options.items())
        reading = self._input(
            "text",
            value=shown,
            aria_label=f"{self.label}, as a number",
            class_="reading",
            inputmode="decimal",
            autocomplete="off",
        )
        return reading + track + element("div", stops, hidden=True)

    def _boxes(self) -> Html:
        is_many = self.look == "many"
        kind, role = ("checkbox", "group") if is_many else ("radio", "radiogroup")
        chosen = self.value if is_many else [self.value]
        items = []
        for value, text in self.options.items():
            box = element(
                "input", type=kind, name=self.label, value=_json(value), checked=value in chosen
            )
            items.append(element("label", box, text))
        return element("div", items, role=role, aria_label=self.label)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
