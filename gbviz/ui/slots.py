"""Places in a page for our own script: the stage, the grid, instant controls, and its link to the session."""

from typing import Literal

import streamlit as st

from gbviz.limits import MAX_SAMPLED_BYTES
from gbviz.ui.routes import files_folder
from gbviz.ui.visits import current

# With no top-level `await`, as WebKit fails when several slots import such a module at once.
_LOADER = """
const url = (name) => new URL(`{folder}/${{name}}`, location.href).href;
window.gbvizLoaded ??= Promise.all([
  import(url("slots.js")),
  new Promise((onload) => document.head.append(
    Object.assign(document.createElement("link"), {{ rel: "stylesheet", href: url("app.css"), onload }}))),
]);
export default (component) => void window.gbvizLoaded.then(([slots]) => slots.fill(component));
"""


def slot(
    kind: Literal["session", "stage", "editor", "controls"], name: str = "", **data: object
) -> None:
    base = st.get_option("server.baseUrlPath").strip("/")
    script = _LOADER.format(folder=f"/{base}/{files_folder()}" if base else files_folder())
    st.components.v2.component("gbviz", js=script, isolate_styles=False)(
        key=kind + name,
        data={
            "slot": kind,
            "name": name,
            "page": current().drawn_page,
            "mostBytes": MAX_SAMPLED_BYTES,
            **data,
        },
        on_rerun_change=current().note_script_rerun,
    )
