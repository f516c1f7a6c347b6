"""Step through gradient boosting on the table in the sidebar."""

import streamlit as st

from gbviz.ui.slots import slot
from gbviz.ui.visits import panels
from gbviz.ui.widgets import draw

with st.sidebar:
    draw(panels().picker)
    slot("editor")
    draw(panels().sidebar)
slot("stage")
