"""A page's controls, by where the site puts them."""

from gbviz.client.controls import draw_all, draw_dialog
from gbviz.render.figure import Json
from gbviz.session import controls as c
from gbviz.session.pages.catalogue import PAGES
from gbviz.session.work import COURSE


def panels_json(panels: c.Panels, page: str) -> Json:
    dialog, has_sidebar = panels.dialog, page != COURSE  # the course has the whole window
    return {
        "picker": draw_all(panels.picker if has_sidebar else ()),
        "sidebar": draw_all(panels.sidebar if has_sidebar else ()),
        "main": draw_all(panels.main),
        "dialog": draw_dialog(dialog) if dialog else "",
        "isGridInSidebar": PAGES[page].grid == "small",
    }
