"""A table described in a few sentences, so that a misreading is seen at once."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from gbviz.data import roles
from gbviz.data.sheet import Kind, Sheet
from gbviz.data.values import Values, label_text
from gbviz.engine.task import Label, Task
from gbviz.formatting import count, listing, percent, quoted
from gbviz.workspace.setting_names import choices
from gbviz.workspace.workspace import Workspace

_PLURALS = {Kind.NUMBER: "numbers", Kind.CATEGORY: "categories", Kind.DATE: "dates"}


def describe_table(sheet: Sheet) -> str:
    kinds = Counter(column.kind for column in sheet.columns)
    types = listing([f"{amount} of {_PLURALS[kind]}" for kind, amount in kinds.items()])
    gaps = {name: n for name, column in sheet.table.items() if (n := column.n_missing)}
    where = listing([f"{amount:,} in {name}" for name, amount in gaps.items()])
    missing = f"Missing cells: {where}." if gaps else "No cell is missing."
    return (
        f"{count(sheet.n_rows, 'row')}, {count(len(sheet.columns), 'column')} ({types}). {missing}"
    )


def describe_roles(workspace: Workspace) -> list[str]:
    """The class balance, and every column that the model does not see."""
    sheet = workspace.sheet
    lines = _spread(sheet[workspace.target].values, workspace.task)
    reasons = roles.left_out(sheet.table, workspace.target) if sheet.n_rows else {}
    unused = [
        f"{quoted(name)} ({reasons.get(name, 'your choice')})"
        for name in sheet.names
        if name != workspace.target and name not in workspace.features
    ]
    return lines + ([f"Left out: {listing(unused, 12)}."] if unused else [])


def describe_aim(target: str, task: Task, positive: Label | None) -> str:
    aim = (
        choices()["task"][task].lower() if positive is None else f"whether it is {quoted(positive)}"
    )
    return f"Predicting {quoted(target)}: {aim}."


def describe_omissions(columns: Mapping[str, str], rows: int, target: str) -> list[str]:
    reasons = [f"{quoted(name)} ({reason})" for name, reason in columns.items()]
    messages = []
    if reasons:
        messages.append(f"Left out {listing(reasons, 12)}. List the features to overrule this.")
    if rows:
        messages.append(f"Left out {count(rows, 'row')} with no {quoted(target)}.")
    return messages


def _spread(target: Values, task: Task) -> list[str]:
    if not len(found := target.distinct):
        return []
    if target.kind is Kind.NUMBER and not task.has_classes:
        return [f"From {label_text(found[0])} to {label_text(found[-1])}."]
    codes, labels = target.levels
    sizes = np.bincount(codes[codes >= 0])
    shares = [
        f"{label_text(labels[i])}: {sizes[i]:,} ({percent(sizes[i] / sizes.sum())})"
        for i in np.argsort(-sizes, kind="stable")[:7]
    ]
    return [" · ".join(shares) + (" …" if len(sizes) > 7 else "")]
