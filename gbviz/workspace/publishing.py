"""A lesson as it is given to others: without the columns that it does not use, such as names."""

from dataclasses import replace

from gbviz.formatting import count, listing, quoted
from gbviz.workspace.documents import Lesson
from gbviz.workspace.workspace import Workspace

_MOST_NAMED = 12


def unused_columns(lesson: Lesson) -> list[str]:
    used = _used_columns(lesson)
    names = [name for workspace in _workspaces(lesson) for name in workspace.sheet.names]
    return [name for name in dict.fromkeys(names) if name not in used]


def without_unused_columns(lesson: Lesson) -> Lesson:
    if not unused_columns(lesson):
        return lesson
    used, view_state = _used_columns(lesson), lesson.view_state
    workspace = _with_only(lesson.workspace, used)
    pinned = view_state.pinned and _with_only(view_state.pinned, used)
    if pinned and pinned.sheet.has_cells_of(workspace.sheet):  # so that the table is saved once
        pinned = replace(pinned, sheet=workspace.sheet)
    axes = tuple(name for name in view_state.axes if name in used)
    view_state = replace(view_state, pinned=pinned, axes=axes)
    return lesson._replace(workspace=workspace, view_state=view_state)


def describe_unused(lesson: Lesson, are_included: bool) -> str:
    """Those in use are named too, as a guessed feature may be just as private."""
    columns = listing([quoted(name) for name in unused_columns(lesson)], _MOST_NAMED)
    used = listing([quoted(name) for name in sorted(_used_columns(lesson))], _MOST_NAMED)
    if are_included:
        return f"Others will see these columns too, though the lesson does not use them: {columns}."
    return (
        f"Others will see {used}. "
        f"They will not get the columns that the lesson does not use: {columns}."
    )


def describe_pinned(pinned: Workspace, workspace: Workspace) -> str:
    """It may hold rows and columns that have since been deleted, or are no longer used."""
    about = (
        f"The pinned run goes along too, with the {count(pinned.sheet.n_rows, 'row')} that it had."
    )
    in_use = {workspace.target, *workspace.features}
    others = [quoted(name) for name in (pinned.target, *pinned.features) if name not in in_use]
    if not others:
        return about
    return f"{about} So others will also see {listing(others, _MOST_NAMED)}, unless you unpin it."


def _workspaces(lesson: Lesson) -> list[Workspace]:
    return [each for each in (lesson.workspace, lesson.view_state.pinned) if each]


def _used_columns(lesson: Lesson) -> set[str]:
    return {name for each in _workspaces(lesson) for name in (each.target, *each.features)}


def _with_only(workspace: Workspace, names: set[str]) -> Workspace:
    """The new row and the learner's own splits hold cells' values too."""
    columns = tuple(column for column in workspace.sheet.columns if column.name in names)
    splits = workspace.own_splits.items()
    return replace(
        workspace,
        sheet=replace(workspace.sheet, columns=columns),
        new_row={name: text for name, text in workspace.new_row.items() if name in names},
        own_splits={node: own for node, own in splits if own is None or own.column in names},
    )
