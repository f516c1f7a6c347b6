"""The app: its pages, and how it is served."""

import sys
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import segno
import streamlit as st

from gbviz.data.lesson_files import Lesson
from gbviz.ui.keeping import keeper
from gbviz.ui.launch import classroom_url, launch, network_address
from gbviz.ui.routes import routes
from gbviz.ui.session import current
from gbviz.ui.sharing import end_sharing, share_dialog
from gbviz.ui.widgets import message

_PACKAGE = Path(__file__).parents[1]
_HOME = _PACKAGE if (_PACKAGE / "pages").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
_ICON = (_PACKAGE / "ui" / "assets" / "icon.svg").read_text("utf-8")
_LOGO = (_PACKAGE / "ui" / "assets" / "logo.svg").read_text("utf-8")

PAGES = {
    "walkthrough": "Walkthrough",
    "data": "Data",
    "explore": "Explore",
    "why": "Why it works",
    "practice": "Practice",
    "teach": "Teach",
}


def page_file(name: str) -> Path:
    return _HOME / "pages" / f"{name}.py"


def main() -> None:
    st.set_page_config("gbviz", _ICON, layout="wide", initial_sidebar_state=330)
    st.logo(_LOGO)
    pages = [st.Page(page_file(name), title=title) for name, title in PAGES.items()]
    page, session = st.navigation(pages, position="top"), current()
    wanted, session.next_page = session.next_page, ""
    name = st.session_state["page"] = page.url_path or "walkthrough"
    if wanted in PAGES and wanted != name:
        st.switch_page(page_file(wanted))
    with st.container():  # always there, so that the page below it is not mounted afresh
        if session.notice:
            message(session.notice, is_problem=True)
            st.button("Dismiss", on_click=lambda: setattr(session, "notice", ""))
    keeper(session, name)  # first, so that nothing is shown before it is saved
    with st.container():
        page.run()
    if (where := st.session_state.get("sharing")) and where["page"] == name:
        share_dialog(session, name, where["place"], where["address"])
    else:
        end_sharing()


def serve(
    lesson: Lesson | None, port: int | None, open_browser: bool, classroom: bool, host: str | None
) -> None:
    """Run with the same options that `streamlit run app.py` finds in the checkout."""
    config = dict(_flat(tomllib.loads((_HOME / ".streamlit" / "config.toml").read_text("utf-8"))))
    config["server.headless"] = True  # an `st.App` opens no browser itself
    if port is not None:
        config["server.port"] = port
    launch.lesson = lesson
    if classroom:
        launch.classroom_host = host or network_address()
        # Told its own address, Streamlit does not ask an outside host for it.
        config["browser.serverAddress"] = launch.classroom_host
        config["server.address"] = host if host and host.startswith("127.") else "0.0.0.0"
    st.App(main, routes=routes(), lifespan=partial(_announce, open_browser)).run(config=config)


@asynccontextmanager
async def _announce(open_browser: bool, _: st.App) -> AsyncIterator[None]:
    if address := classroom_url():
        print(f"  The class joins at {address}. The Teach page shows this too.\n", flush=True)
        with suppress(UnicodeError):  # a terminal with no block characters gets the address alone
            segno.make(address, micro=False).terminal(compact=True)
        sys.stdout.flush()
    if open_browser:
        own = f"http://127.0.0.1:{st.get_option('server.port')}/"
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    yield


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
