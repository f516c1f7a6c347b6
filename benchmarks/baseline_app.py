"""The conventional way to build the lesson, which gbviz is measured against.

Every interaction reruns the script: scikit-learn refits, plotly.express draws three charts,
and Streamlit's own elements show the table, formula and tree. Its argument is a CSV file whose
last column is the target.
"""

import sys

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import export_graphviz

st.set_page_config(layout="wide")
state = st.session_state
state.setdefault("step", 0)
state["runs"] = state.get("runs", 0) + 1

with st.sidebar:
    table = st.data_editor(
        pd.read_csv(sys.argv[1]), num_rows="dynamic", hide_index=True, height=250
    )
    rate = st.slider("Learning rate", 0.1, 1.0, 0.8, 0.1)
    leaves = st.slider("Leaves per tree", 2, 32, int(sys.argv[3]))
    trees = st.slider("Trees", 1, 500, int(sys.argv[2]))

if st.button("Next", shortcut="Right"):
    state["step"] += 1
tree = state["step"] % trees

x = pd.get_dummies(table.iloc[:, :-1]).astype(float)
y = (table.iloc[:, -1] == table.iloc[:, -1].max()).astype(int)
model = GradientBoostingClassifier(
    n_estimators=trees, learning_rate=rate, max_leaf_nodes=leaves, max_depth=None, random_state=0
).fit(x, y)
staged = [np.full(len(y), y.mean()), *(p[:, 1] for p in model.staged_predict_proba(x))]
shown = table.assign(row=table.index + 1, observed=y, p=staged[tree + 1], residual=y - staged[tree])

st.subheader(f"Tree {tree + 1}")
st.latex(rf"r_1 = {y.iloc[0]} - {staged[tree][0]:.3f} = {shown['residual'].iloc[0]:.3f}")
left, right = st.columns(2)
left.dataframe(shown, height=250)
right.graphviz_chart(export_graphviz(model.estimators_[tree, 0], feature_names=x.columns))

title = f"Run {state['runs']}"  # how the benchmark knows that a chart is up to date
errors = [np.abs(y - p).mean() for p in staged]
figures = [
    px.scatter(shown, x="row", y=["observed", "p"], title=title, render_mode="svg"),
    px.bar(shown, x="row", y="residual", title=title),
    px.line(y=errors[: tree + 2], title=title),
]
for column, figure in zip(st.columns(3), figures, strict=True):
    column.plotly_chart(figure, height=260)
