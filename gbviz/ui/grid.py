"""The editor's HTML: one page of the sheet as fields."""

from html import escape

from gbviz.data.sheet import Column, Kind, Sheet
from gbviz.data.workspace import Workspace
from gbviz.formatting import count, listing, quoted

_MOST_FIELDS = 400


def page_size(sheet: Sheet) -> int:
    return max(5, min(50, _MOST_FIELDS // len(sheet.columns)))


def grid_html(workspace: Workspace, first: int, is_full: bool) -> str:
    """`is_full` adds the means to change columns. The line after the last row adds a row."""
    sheet = workspace.sheet
    last = min(first + page_size(sheet), sheet.n_rows)
    heads = "".join(_head(workspace, i, first, is_full) for i in range(len(sheet.columns)))
    lines = "".join(_line(workspace, row) for row in range(first, last + (last == sheet.n_rows)))
    return (
        f'<div class="scroll"><table aria-label="Your table"><thead><tr><td></td>{heads}<td></td></tr>'
        f"</thead><tbody>{lines}</tbody></table></div>"
    )


def button(edit: str, label: str, is_on: bool = True, value: object = "", name: str = "") -> str:
    more = ("" if is_on else " disabled") + (f' aria-label="{name}"' if name else "")
    return f'<button data-edit="{edit}" value="{value}"{more}>{label}</button>'


def pager_html(sheet: Sheet, first: int) -> str:
    size, rows = page_size(sheet), sheet.n_rows
    if rows <= size:
        return ""
    end = (rows - 1) // size * size
    return (
        f'<span class="pages">{button("page", "«", first > 0, 0, "First rows")} '
        f"{button('page', '‹', first > 0, first - size, 'Earlier rows')} "
        f"{first + 1:,}–{min(first + size, rows):,} of {rows:,} "
        f"{button('page', '›', first < end, first + size, 'Later rows')} "
        f"{button('page', '»', first < end, end, 'Last rows')}</span>"
    )


def remarks_html(workspace: Workspace, problem: str) -> str:
    strays = workspace.sheet.stray_messages
    html = "".join(
        f'<p class="problem" role="alert">{escape(text)}</p>'
        for text in [problem, *strays[:3]]
        if text
    )
    if unlabelled := int((workspace.sheet[workspace.target].levels[0] < 0).sum()):
        text = f"Left out: {count(unlabelled, 'row')} with no {quoted(workspace.target)}."
        html += f"<p>{escape(text)}</p>"
    positive = workspace.settings.positive
    if positive is not None and len(labels := workspace.labels) > 2:
        rest = listing([quoted(label) for label in labels if label != positive], 4)
        html += f"<p>{escape(f'{rest} count as one class, against {quoted(positive)}.')}</p>"
    return html


def _head(workspace: Workspace, index: int, first: int, is_full: bool) -> str:
    column = workspace.sheet.columns[index]
    name, is_target = escape(column.name), column.name == workspace.target
    longest = max(map(len, column.cells[first : first + page_size(workspace.sheet)]), default=0)
    width = min(16, max(longest, len(column.name) + 2 if is_full else 0, 12 * is_full) * 0.62 + 1.4)
    if not is_full:
        name = f'<span title="{name}">{name}</span>'
    else:
        other = Kind.NUMBER if column.kind is Kind.CATEGORY else Kind.CATEGORY
        name = (
            f'<input data-edit="rename" data-row="-1" data-column="{index}" value="{name}" '
            f'aria-label="Name of column {index + 1}"><div><button class="link" data-edit="kind" '
            f'data-column="{index}" value="{other}" title="Switch to {other}">{column.kind}</button>'
            f'<button class="remove" data-edit="delete_column" data-column="{index}" '
            f'aria-label="Delete column {name}" title="Delete column">×</button></div>'
        )
    return (
        f'<th scope="col" class="{"target" if is_target else ""}" '
        f'style="min-width:{width:.1f}em">{name}</th>'
    )


def _line(workspace: Workspace, row: int) -> str:
    sheet = workspace.sheet
    is_new = row == sheet.n_rows
    cells = "".join(
        _field(column, row, index, is_new) for index, column in enumerate(sheet.columns)
    )
    remove = (
        f'<button class="remove" data-edit="delete_row" data-row="{row}" '
        f'aria-label="Delete row {row + 1}" title="Delete row">×</button>'
    )
    is_unused = not is_new and not sheet[workspace.target].cells[row]
    return (
        f'<tr class="{"unused" if is_unused else ""}"><th scope="row">{"+" if is_new else row + 1}</th>'
        f"{cells}<td>{'' if is_new else remove}</td></tr>"
    )


def _field(column: Column, row: int, index: int, is_new: bool) -> str:
    text = "" if is_new else escape(column.cells[row])
    more = ' placeholder="add"' if is_new and index == 0 else ""
    if len(column.strays) and row in column.strays:
        more = ' aria-invalid="true"'
    return (
        f'<td><input data-edit="cell" data-row="{row}" data-column="{index}" value="{text}" size="1" '
        f'aria-label="{escape(column.name)}, row {row + 1}" autocomplete="off"{more}></td>'
    )
