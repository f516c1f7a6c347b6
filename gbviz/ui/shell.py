"""One run of the script: the frame, and the page in it."""

from pathlib import Path

import streamlit as st

from gbviz.session.pages.catalogue import FIRST_PAGE, PAGES
from gbviz.ui import widgets
from gbviz.ui.slots import slot
from gbviz.ui.visits import current

_PACKAGE = Path(__file__).parents[1]
HOME = _PACKAGE if (_PACKAGE / "pages").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
_ICON = (_PACKAGE / "ui" / "assets" / "icon.svg").read_text("utf-8")
_LOGO = (_PACKAGE / "ui" / "assets" / "logo.svg").read_text("utf-8")


def main() -> None:
    st.set_page_config("gbviz", _ICON, layout="wide", initial_sidebar_state=330)
    st.logo(_LOGO)
    pages = {n: st.Page(HOME / "pages" / f"{n}.py", title=p.title) for n, p in PAGES.items()}
    page = st.navigation(list(pages.values()), position="top")
    name = page.url_path or FIRST_PAGE
    visit = current(name)
    session = visit.session
    if (wanted := visit.page_to_draw(name)) != name:  # an action has changed the page
        st.switch_page(pages[wanted])

    slot("session", token=visit.token, revision=session.revision)
    with visit.lock:
        visit.drawn_panels = panels = session.panels()
    widgets.begin_run()
    with st.container(key="pages", horizontal=True, gap=None):  # shown only on a phone
        for each in pages.values():
            st.page_link(each)
    page.run()
    if panels.dialog:
        widgets.draw_dialog(panels.dialog)
