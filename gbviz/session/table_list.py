"""Picking a table from the list, removing one, and forgetting everything."""

from dataclasses import replace

from gbviz.formatting import count
from gbviz.session.action import Action
from gbviz.session.controls import Button, Choice, Control, Dialog, Group, Prose
from gbviz.session.open_table import OpenTable
from gbviz.session.tables import Tables
from gbviz.session.work import Effect, Handler, Work

CLOSE_DIALOG = Action("close_dialog")


def picker(work: Work) -> list[Control]:
    titles = work.tables.titles()
    return [Choice("Table", work.table.id, Action("table"), options=titles, look="bare list")]


def housekeeping(work: Work) -> list[Control]:
    tables, table_id = work.tables, work.table.id
    remove = Button(
        "Discard my changes" if tables.is_built_in(table_id) else "Remove this table",
        work.action("remove"),
        look="tertiary",
        is_enabled=table_id in tables.own,
    )
    forget = Button("Forget everything…", Action("ask_to_forget"), look="tertiary")
    return [Group([remove, forget])]


def forget_dialog() -> Dialog:
    about = (
        "This browser keeps your tables, your changes to the examples and your practice progress. "
        "Forgetting removes them all, in every tab, and cannot be undone."
    )
    buttons = [Button("Forget everything", Action("forget"), look="primary")]
    buttons.append(Button("Keep my work", CLOSE_DIALOG))
    return Dialog("Forget everything?", [Prose(about), Group(buttons)], CLOSE_DIALOG)


def _forget(work: Work, action: Action) -> None:
    """The action has a subject if it only follows another tab's."""
    vars(work).update(vars(Work(Tables(work.tables.opening), work.page, applied=work.applied)))
    work.effects.append(Effect("forget", action.subject))


def _sample(work: Work, action: Action) -> None:
    """A table of its own, so that the whole one stays in the list."""
    whole, preferences = work.tables[action.table].workspace, work.preferences
    size = action.value_as(int) if action.value else preferences.sample_size
    sample = whole.sampled(size, preferences.sample_seed)
    title = f"{whole.title}, {count(sample.sheet.n_rows, 'row')}"
    work.turn_to(OpenTable.new(replace(sample, title=title)))


def open_dialog(work: Work, action: Action) -> None:
    work.dialog = action


ACTIONS: dict[str, Handler] = {
    "table": lambda work, action: work.turn_to(action.value_as(str)),
    "remove": lambda work, action: work.tables.remove(action.table),
    "sample": _sample,
    "ask_to_forget": open_dialog,
    "forget": _forget,
    "close_dialog": lambda work, _: setattr(work, "dialog", None),
}
