"""The course, which has the whole window."""

from gbviz.ui.slots import slot

slot("stage")
