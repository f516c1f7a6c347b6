"""The `gbviz` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from gbviz.api import Trace, omissions
from gbviz.data import roles
from gbviz.data.reading import ReadOptions, load, read
from gbviz.data.workspace import Workspace
from gbviz.data.writing import frame_csv
from gbviz.engine.settings import RANGES, Settings
from gbviz.errors import InputError, TooLargeError
from gbviz.limits import SAMPLE_ROWS


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words and words[0] in _COMMANDS else ""
    describe, run = _COMMANDS[command]
    try:
        run(describe().parse_args(words))
    except InputError as error:
        hint = f" (--sample {SAMPLE_ROWS} takes one.)" if isinstance(error, TooLargeError) else ""
        print(f"gbviz: {error}{hint}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `gbviz trace … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _serve_parser() -> argparse.ArgumentParser:
    parser = _parser("", "Open the gradient boosting lesson in a browser.", needs_file=False)
    parser.epilog = "Other commands, each with its own --help: " + ", ".join(
        f"gbviz {name}" for name in _COMMANDS if name
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _serve(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 <= args.port < 2**16:
        raise InputError(f"The port must be from 0 to 65535, not {args.port}.")
    opening = _workspace(args) if args.file else None
    from gbviz.ui import session, shell  # Streamlit is slow to import, and only this needs it

    session.opening = opening
    shell.serve(args.port, open_browser=not args.no_browser)


def _trace(args: argparse.Namespace) -> None:
    workspace = _workspace(args)
    trace = Trace.fit(workspace.dataset(), workspace.settings)
    sys.stdout.buffer.write(frame_csv(trace.to_frame()).encode())
    sys.stdout.flush()


def _parser(command: str, description: str, needs_file: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"gbviz {command}".strip(), description=description)
    parser.add_argument(
        "file", metavar="FILE", nargs=None if needs_file else "?", help="a CSV, text or Excel table"
    )
    model = parser.add_argument_group("settings")
    model.add_argument("--target", metavar="COL", help="The column to predict (default: a guess)")
    model.add_argument("--features", nargs="+", metavar="COL", help="The columns to learn from")
    model.add_argument("--positive", metavar="LABEL", help="The class that counts as 1")
    for name, allowed in RANGES.items():
        default = getattr(Settings, name)
        meaning = f"{allowed.meaning} (default: {'off' if default is None else default})"
        model.add_argument(
            f"--{name.replace('_', '-')}", type=allowed.kind, metavar="N", help=meaning
        )

    reading = parser.add_argument_group("reading the file (default: a guess)")
    reading.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1251")
    reading.add_argument(
        "--separator", metavar="CHAR", type=_character, help="one character, or tab"
    )
    reading.add_argument("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    reading.add_argument("--header", action=argparse.BooleanOptionalAction, help="line 1 has names")
    reading.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    reading.add_argument("--sample", type=int, metavar="N", help="keep N rows, drawn at random")
    return parser


def _character(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def _given(args: argparse.Namespace, record: type[Any]) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name) for field in fields(record)}
    return {name: value for name, value in values.items() if value is not None}


def _workspace(args: argparse.Namespace) -> Workspace:
    """Read the file, and say on standard error what was guessed or left out."""
    settings = Settings(**_given(args, Settings))
    reading = read(load(args.file), ReadOptions(**_given(args, ReadOptions)))
    workspace = Workspace.guess(Path(args.file).name, reading.sheet, args.target, settings)
    table, target = reading.sheet.frame, workspace.target
    skipped = {} if args.features else roles.left_out(table, target)
    remarks = [*reading.warnings, *omissions(skipped, int(table[target].isna().sum()), target)]
    if args.target is None or (args.positive is None and len(workspace.labels) > 2):
        remarks.append(f"Predicting whether {target!r} is {workspace.settings.positive!r}.")
    for remark in remarks:
        print(f"gbviz: {remark}", file=sys.stderr)
    return workspace


_COMMANDS = {
    "": (_serve_parser, _serve),
    "trace": (lambda: _parser("trace", "Print every tree's working as CSV."), _trace),
}
