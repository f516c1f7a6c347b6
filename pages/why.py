"""Why each step is as it is, on the learner's own table."""

import streamlit as st

from gbviz.ui.slots import slot
from gbviz.ui.visits import panels
from gbviz.ui.widgets import draw

with st.sidebar:
    draw(panels().picker)
    slot("editor")
    draw(panels().sidebar)
slot("stage")
