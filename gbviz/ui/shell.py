"""The app: its pages, and how it is served."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from gbviz.ui.routes import routes
from gbviz.ui.session import current

_PACKAGE = Path(__file__).parents[1]
_HOME = _PACKAGE if (_PACKAGE / "pages").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
_ICON = (_PACKAGE / "ui" / "assets" / "icon.svg").read_text("utf-8")
_LOGO = (_PACKAGE / "ui" / "assets" / "logo.svg").read_text("utf-8")

PAGES = {"walkthrough": "Walkthrough", "data": "Data", "explore": "Explore", "why": "Why it works"}


def page_file(name: str) -> Path:
    return _HOME / "pages" / f"{name}.py"


def main() -> None:
    st.set_page_config("gbviz", _ICON, layout="wide", initial_sidebar_state=330)
    st.logo(_LOGO)
    pages = [st.Page(page_file(name), title=title) for name, title in PAGES.items()]
    page, session = st.navigation(pages, position="top"), current()
    wanted, session.next_page = session.next_page, ""
    if wanted and PAGES[wanted] != page.title:
        st.switch_page(page_file(wanted))
    page.run()


def serve(port: int | None, open_browser: bool) -> None:
    """Run with the same options that `streamlit run app.py` finds in the checkout."""
    config = dict(_flat(tomllib.loads((_HOME / ".streamlit" / "config.toml").read_text("utf-8"))))
    config["server.headless"] = not open_browser
    if port is not None:
        config["server.port"] = port
    st.App(main, routes=routes()).run(config=config)


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
