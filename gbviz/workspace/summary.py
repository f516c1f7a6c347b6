"""A table described in a few sentences, so that a misreading is seen at once."""

from collections import Counter

from gbviz.data import roles
from gbviz.data.encode import label_text
from gbviz.data.sheet import Kind, Sheet
from gbviz.formatting import count, listing, percent, quoted
from gbviz.workspace.workspace import Workspace

_PLURALS = {Kind.NUMBER: "numbers", Kind.CATEGORY: "categories", Kind.DATE: "dates"}


def describe_table(sheet: Sheet) -> str:
    kinds = Counter(column.kind for column in sheet.columns)
    types = listing([f"{amount} of {_PLURALS[kind]}" for kind, amount in kinds.items()])
    gaps = {name: n for name, column in sheet.table.items() if (n := int(column.isna().sum()))}
    where = listing([f"{amount:,} in {name}" for name, amount in gaps.items()])
    missing = f"Missing cells: {where}." if gaps else "No cell is missing."
    return (
        f"{count(sheet.n_rows, 'row')}, {count(len(sheet.columns), 'column')} ({types}). {missing}"
    )


def describe_roles(workspace: Workspace) -> list[str]:
    """The class balance, and every column that the model does not see."""
    sheet = workspace.sheet
    sizes = sheet[workspace.target].series.value_counts()
    shares = [
        f"{label_text(label)}: {size:,} ({percent(size / sizes.sum())})"
        for label, size in sizes.head(7).items()
    ]
    lines = [" · ".join(shares) + (" …" if len(sizes) > 7 else "")] if shares else []
    is_amount = not workspace.task.has_classes and sheet[workspace.target].kind is Kind.NUMBER
    if shares and is_amount:
        lines = [f"From {label_text(sizes.index.min())} to {label_text(sizes.index.max())}."]
    reasons = roles.left_out(sheet.table, workspace.target) if sheet.n_rows else {}
    unused = [
        f"{quoted(name)} ({reasons.get(name, 'your choice')})"
        for name in sheet.names
        if name != workspace.target and name not in workspace.features
    ]
    return lines + ([f"Left out: {listing(unused, 12)}."] if unused else [])
