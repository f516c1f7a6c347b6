"""Learn gradient boosting one number at a time."""

from gbviz.api import Trace, fit, read_table
from gbviz.engine.settings import Settings
from gbviz.errors import InputError, InputWarning

__all__ = ["InputError", "InputWarning", "Settings", "Trace", "fit", "read_table"]
