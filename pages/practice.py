"""Work a step by hand, and learn from a wrong answer."""

from gbviz.ui.practising import practice, practice_sidebar
from gbviz.ui.session import current

session = current()
practice_sidebar(session)
practice(session)
