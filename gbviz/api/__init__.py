"""gbviz from Python: read a table, fit it, look at the trace, or explain a fitted model."""

from gbviz.api.calls import fit, read_table
from gbviz.api.explanation import Explanation, explain
from gbviz.api.trace import Trace
from gbviz.engine.settings import Settings

__all__ = ["Explanation", "Settings", "Trace", "explain", "fit", "read_table"]
