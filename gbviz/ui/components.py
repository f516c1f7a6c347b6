"""Mounting one of our own ES modules in a page, and hearing its events."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from gbviz.ui.routes import files_folder
from gbviz.ui.session import current

Handlers = Mapping[str, Callable[[Any], object]]

_LOADER = """
const url = (name) => new URL(`{folder}/${{name}}`, location.href).href;
window.gbvizStyles ??= new Promise((onload) => document.head.append(
  Object.assign(document.createElement("link"), {{ rel: "stylesheet", href: url("app.css"), onload }})));
const [module] = await Promise.all([import(url("{module}.js")), window.gbvizStyles]);
export default module.default;
"""


def mount(module: str, data: Mapping[str, Any], handlers: Handlers) -> None:
    """Each event that the module sends reaches its handler once, in order, before the rerun."""
    key, confirmed, session = module, f"{module}.confirmed", current()

    def receive() -> None:
        # A message from a page already left finds nothing here. The module sends its events again.
        sent = st.session_state.get(key, {}).get("events") or {"id": "", "waiting": []}
        sender, last = st.session_state.get(confirmed, ("", 0))
        for event in sent["waiting"]:
            if sender != sent["id"] or event["number"] > last:
                st.session_state[confirmed] = sent["id"], event["number"]
                if event["name"] in handlers:  # others ask for a rerun, or have outlived their page
                    _handle(handlers, event["name"], event.get("value"))

    base = st.get_option("server.baseUrlPath").strip("/")
    folder = f"/{base}/{files_folder()}" if base else files_folder()
    script = _LOADER.format(folder=folder, module=module)
    st.components.v2.component(f"gbviz_{module}", js=script, isolate_styles=False)(
        key=key,
        data={
            **data,
            "confirmed": st.session_state.get(confirmed, ("", 0)),
            "session": session.id,
            "isRestored": session.is_restored or not session.is_untouched,
        },
        on_events_change=receive,
    )


def _handle(handlers: Handlers, name: str, value: object) -> None:
    try:
        handlers[name](value)
    except LookupError as error:  # the column or option that it names may be gone
        logging.getLogger(__name__).warning("The event %r came to nothing: %r", name, error)
