"""What a click on the decision map does to the table."""

from typing import Any

from gbviz.data import editing
from gbviz.data.encode import label_text
from gbviz.data.sheet import Sheet
from gbviz.data.workspace import Workspace
from gbviz.lesson.explore.views import Views


def after_click(workspace: Workspace, views: Views, point: dict[str, Any]) -> Sheet:
    """A click on a row gives it the next target; one elsewhere adds a row."""
    sheet, pens, target = workspace.sheet, views.voice.pens(), workspace.target
    # Against "the rest", any other label will do for the negative class.
    others = [label for label in workspace.labels if label not in pens]
    pens = [pen if pen in workspace.labels else others[0] for pen in pens]
    index = views.story.index_of(point.get("row"))
    if index is None:
        row, cells = sheet.n_rows, views.terrain.cells_at(point["x"], point["y"])
        cells[target] = pens[views.viewpoint.pen % len(pens)]
    else:
        row = point["row"] - 1
        now = label_text(sheet[target].series.iloc[row])
        cells = {target: pens[(pens.index(now) + 1) % len(pens) if now in pens else -1]}
    for name, text in cells.items():
        sheet = editing.set_cell(sheet, row, sheet.names.index(name), text)
    return sheet
