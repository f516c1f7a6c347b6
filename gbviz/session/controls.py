"""What a page offers around the stage and the grid, as plain data that each host draws.

A field shows `value`. When the visitor changes it, the host applies `action` with the new value.
Only `Text`, `Code` and the options of a list may hold users' words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from gbviz.session.action import Action


class Control:
    pass


Controls = Sequence[Control]


@dataclass(frozen=True)
class Field(Control):
    label: str
    value: Any
    action: Action
    tip: str = ""


@dataclass(frozen=True)
class Toggle(Field):
    pass


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    step: float  # an int for a whole number
    width: int | None = None


@dataclass(frozen=True)
class OptionalNumber(Field):
    """Its value is text, which is empty while the setting is off."""


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    options: Mapping[Any, str]  # each value's label
    look: Literal["list", "bare list", "slider", "radio", "pills", "many"] = "list"
    width: int | None = None


@dataclass(frozen=True)
class Upload(Field):
    """Sends the file's name as the action's subject, and its bytes as the value."""


@dataclass(frozen=True, kw_only=True)
class TextForm(Field):
    submit: str


@dataclass(frozen=True)
class Fold(Field):
    """Its value is whether it is open."""

    controls: Controls = ()


@dataclass(frozen=True)
class Button(Control):
    label: str
    action: Action
    tip: str = ""
    look: Literal["primary", "secondary", "tertiary"] = "secondary"
    is_enabled: bool = True
    repeats: bool = False  # whether a double click counts twice


@dataclass(frozen=True)
class Text(Control):
    lines: Sequence[str]
    is_problem: bool = False


@dataclass(frozen=True)
class Prose(Control):
    markdown: str
    look: Literal["heading", "body", "caption"] = "body"


@dataclass(frozen=True)
class Code(Control):
    text: str
    language: str | None = None


@dataclass(frozen=True)
class Meter(Control):
    label: str
    share: float


@dataclass(frozen=True)
class QrCode(Control):
    link: str
    width: int


@dataclass(frozen=True)
class Group(Control):
    """An "instant" one stands at the top level of the sidebar, and every slider is within one.

    Its actions wait for no redrawing, and keep their order with those of the stage and the grid.
    """

    controls: Controls
    look: Literal["row", "column", "card", "columns", "instant"] = "row"
    name: str = ""  # of an instant one


@dataclass(frozen=True)
class Menu(Control):
    """A button that opens more controls."""

    label: str
    controls: Controls
    table: str  # it closes when another comes into use


@dataclass(frozen=True)
class Dialog:
    title: str
    controls: Controls
    close: Action


@dataclass(frozen=True)
class Panels:
    """A page's controls, by where they stand."""

    picker: Controls = ()  # at the top of the sidebar, above any grid there
    sidebar: Controls = ()
    main: Controls = ()
    dialog: Dialog | None = None
