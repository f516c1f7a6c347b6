import streamlit as st

from gbviz.ui.routes import routes
from gbviz.ui.shell import main

app = st.App(main, routes=routes())
