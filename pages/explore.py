"""A whole run at a glance: maps, hold-out, threshold, importance, comparisons."""

import streamlit as st

from gbviz.ui.slots import slot
from gbviz.ui.visits import panels
from gbviz.ui.widgets import draw

with st.sidebar:
    draw(panels().picker)
    draw(panels().sidebar)
slot("stage")
