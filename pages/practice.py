"""Work a step by hand, and learn from a wrong answer."""

import streamlit as st

from gbviz.ui.slots import slot
from gbviz.ui.visits import panels
from gbviz.ui.widgets import draw

with st.sidebar:
    draw(panels().picker)
    draw(panels().sidebar)
slot("stage")
