"""gbviz from Python: read a table, fit it, look at the trace. Only this package knows of frames."""

from gbviz.api.calls import fit, read_table
from gbviz.api.trace import Trace
from gbviz.engine.settings import Settings

__all__ = ["Settings", "Trace", "fit", "read_table"]
