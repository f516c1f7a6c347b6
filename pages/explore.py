"""A whole run at a glance: maps, hold-out, threshold, importance, comparisons."""

from gbviz.ui.exploring import explore, explore_sidebar
from gbviz.ui.session import current

session = current()
explore_sidebar(session)
explore(session)
