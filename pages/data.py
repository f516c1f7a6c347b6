"""Bring a table, edit it, and choose what to predict."""

import streamlit as st

from gbviz.ui.slots import slot
from gbviz.ui.visits import panels
from gbviz.ui.widgets import draw

with st.sidebar:
    draw(panels().picker)
    draw(panels().sidebar)
draw(panels().main)
slot("editor")
