"""The model's settings: their controls, and what changing one does."""

from dataclasses import replace

from gbviz.data import numerals
from gbviz.engine.settings import CHOICES, LABELS, RANGES, UNUSED_BY
from gbviz.errors import InputError
from gbviz.formatting import count, number, quoted
from gbviz.limits import MAX_LEAVES, MAX_TREES
from gbviz.session.action import Action
from gbviz.session.controls import (
    Button,
    Choice,
    Control,
    Fold,
    Number,
    OptionalNumber,
    Prose,
    Toggle,
)
from gbviz.session.preferences import prefer
from gbviz.session.work import Handler, Work, changing
from gbviz.workspace.examples import EXAMPLES
from gbviz.workspace.workspace import Workspace

# Slider stops: close together where learners work, and reaching the limits.
_STOPS: dict[str, list[float]] = {
    "learning_rate": [0.01, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11))],
    "max_leaves": [*range(2, 9), 10, 12, 16, 24, 32, 48, MAX_LEAVES],
    "max_depth": [*range(1, 7)],
    "reg_lambda": [0, 0.1, 0.5, 1, 2, 3, 5, 10, 50],
    "gamma": [0, 0.1, 0.5, 1, 2, 3, 5, 10, 50, 200],
    "n_trees": [*range(1, 7), 8, 10, 15, 20, 30, 50, 100, 200, 300, MAX_TREES],
}
_ON_SLIDERS = {
    "classic": ["learning_rate", "max_leaves", "n_trees"],
    "xgboost": ["learning_rate", "max_depth", "reg_lambda", "gamma", "n_trees"],
}
_MOST_LABELS = 200


def settings_panel(work: Work) -> list[Control]:
    workspace, is_open = work.workspace, work.preferences.shows_more_settings
    controls: list[Control] = [_slider(work, n) for n in _ON_SLIDERS[workspace.settings.method]]
    tip = "Round every number to one decimal and carry it forward, as one would by hand."
    is_rounded = workspace.settings.decimals == 1
    controls.append(Toggle("Round like the video", is_rounded, work.action("rounding"), tip))
    if own := len(workspace.own_splits):
        label = f"✎ Undo {count(own, 'split')} that you chose"
        controls.append(Button(label, work.action("unchoose_all")))
    more = _more_settings(work) if is_open else ()
    controls.append(Fold("More settings", is_open, prefer("shows_more_settings"), controls=more))
    if example := EXAMPLES.get(workspace.title):
        controls.append(Prose(example.about, "caption"))
    return controls


def task_pickers(work: Work) -> list[Control]:
    settings = work.workspace.settings
    pickers: list[Control] = [_picker(work, "task", settings.task)]
    if settings.task == "binary":
        labels = [*work.workspace.labels[:_MOST_LABELS], settings.positive]
        pickers.append(
            Choice(
                "Positive class",
                settings.positive,
                work.action("setting", "positive"),
                "The class whose probability is predicted. Any others count as one.",
                options={label: str(label) for label in labels if label is not None},
            )
        )
    if settings.task == "regression" and settings.method == "classic":
        pickers.append(_picker(work, "loss", settings.loss or "squared_error"))
    return pickers


def _picker(work: Work, name: str, value: str | None) -> Choice:
    return Choice(LABELS[name], value, work.action("setting", name), options=CHOICES[name])


def _slider(work: Work, name: str) -> Choice:
    settings, allowed = work.workspace.settings, RANGES[name]
    value = settings.depth_limit if name == "max_depth" else getattr(settings, name)
    stops = {stop: number(stop, None) for stop in sorted({*map(allowed.kind, _STOPS[name]), value})}
    action, tip = work.action("setting", name), allowed.meaning + "."
    return Choice(LABELS[name], value, action, tip, options=stops, look="slider")


def _more_settings(work: Work) -> list[Control]:
    settings = work.workspace.settings
    on_sliders = _ON_SLIDERS[settings.method]
    unused = UNUSED_BY[settings.method] | ({"threshold"} if settings.task != "binary" else set())
    controls = [_picker(work, "method", settings.method), *task_pickers(work)]
    for name in sorted((n for n in RANGES if n not in unused), key=on_sliders.__contains__):
        allowed, value = RANGES[name], getattr(settings, name)
        label = LABELS[name] + (", typed" if name in on_sliders else "")
        action, tip = work.action("setting", name), allowed.meaning + "."
        if allowed.optional:
            text = "" if value is None else str(value).removesuffix(".0")
            controls.append(OptionalNumber(label, text, action, tip))
        else:
            step = 1 if allowed.kind is int else 0.05
            controls.append(Number(label, value, action, tip, step=step))
    return controls


def _with_setting(old: Workspace, name: str, value: object) -> Workspace:
    match name:
        case "task":
            return old.with_task(str(value))
        case "method":
            return old.with_method(str(value))
        case "positive" | "loss":
            return old.with_settings(**{name: str(value)})
    try:
        return old.with_settings(**{name: _typed(value) if isinstance(value, str) else value})
    except InputError as error:
        raise InputError(str(error).replace(name, LABELS[name], 1)) from None


def _typed(text: str) -> float | None:
    if not text.strip():
        return None
    if not (digits := numerals.typed(text.strip())):
        raise InputError(f"{quoted(text)} is not a number.")
    return int(float(digits)) if float(digits).is_integer() else float(digits)


def _set(work: Work, action: Action) -> None:
    table = work.tables[action.table]
    workspace = _with_setting(table.workspace, action.subject, action.value)
    guesses_task = table.guesses_task and action.subject not in ("task", "loss")
    work.tables.put(table.changed(workspace=workspace, guesses_task=guesses_task))


def _prefer(work: Work, action: Action) -> None:
    work.preferences = work.preferences.after(action)


ACTIONS: dict[str, Handler] = {
    "setting": _set,
    "rounding": changing(lambda old, a: old.with_settings(decimals=1 if a.value else None)),
    "unchoose_all": changing(lambda old, _: replace(old, own_splits={})),
    "prefer": _prefer,
}
