"""The `gbviz` command: how it starts, and how it ends when something goes wrong."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from gbviz.errors import InputError, TooLargeError
from gbviz.limits import SAMPLE_ROWS

_BAD_INPUT, _INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    # Loading takes a moment, and some libraries turn a Ctrl+C during it into an ImportError.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    from gbviz import commands

    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack λ or “
        sys.stdout.reconfigure(errors="replace")
    try:
        signal.signal(signal.SIGINT, usual)
        commands.run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        hint = f" (--sample {SAMPLE_ROWS} takes one.)" if isinstance(error, TooLargeError) else ""
        print(f"gbviz: {error}{hint}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
