"""The `gbviz` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from gbviz.api import Trace, omissions
from gbviz.data.encode import column_of, guess_roles
from gbviz.data.reading import ReadOptions, load, read
from gbviz.data.writing import frame_csv
from gbviz.engine.dataset import Task
from gbviz.engine.settings import Settings
from gbviz.errors import InputError, TooLargeError
from gbviz.formatting import quoted
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.limits import SAMPLE_ROWS
from gbviz.player.export import offline_lesson
from gbviz.player.worksheets import worksheets
from gbviz.ranges import RANGES
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import example_for
from gbviz.workspace.setting_names import NAMES, choices
from gbviz.workspace.workspace import Workspace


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
    parser.add_argument("--classroom", action="store_true", help="serve the local network too")
    parser.add_argument(
        "--host", metavar="ADDRESS", help="with --classroom: the address to give out"
    )
    return parser


def _serve(args: argparse.Namespace) -> None:
    if args.port is not None and not 0 <= args.port < 2**16:
        raise InputError(f"The port must be from 0 to 65535, not {args.port}.")
    if args.host and not args.classroom:
        raise InputError("--host goes with --classroom.")
    is_own = args.file or args.target or args.sample or _given(args, Settings)
    lesson = _lesson(args) if is_own else None
    from gbviz.ui.serving import serve  # Streamlit is slow to import, and only this needs it

    serve(lesson, args.port, not args.no_browser, args.classroom, args.host)


def _trace(args: argparse.Namespace) -> None:
    trace = Trace.of(_lesson(args).workspace.fit())
    sys.stdout.buffer.write(frame_csv(trace.to_frame()).encode())
    sys.stdout.flush()


def _export_parser() -> argparse.ArgumentParser:
    parser = _parser("export", "Write the Walkthrough as one HTML file that works offline.")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    return parser


def _export(args: argparse.Namespace) -> None:
    workspace, _, page, place = _lesson(args)
    deck = Walkthrough(workspace.fit(), workspace.new_row, workspace.row_noun)
    _write(
        args, args.output, offline_lesson(deck, workspace.title, place if page == deck.name else "")
    )


def _worksheet_parser() -> argparse.ArgumentParser:
    about = "Write worksheets to print, and their key: on FILE, or on fresh small tables."
    parser = _parser("worksheet", about, needs_file=False)
    parser.epilog = (
        "Here --seed picks the set of variants, and --decimals (default: 2) the rounding."
    )
    parser.add_argument("-n", "--variants", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("-o", "--output", type=Path, default="worksheets.html", metavar="OUT.html")
    parser.add_argument("--key", type=Path, metavar="KEY.html", help="default: OUT-key.html")
    return parser


def _worksheet(args: argparse.Namespace) -> None:
    key = args.key or args.output.parent / f"{args.output.stem}-key.html"
    if key.resolve() == args.output.resolve():
        raise InputError("The key needs a file of its own.")
    decimals = 2 if args.decimals is None else args.decimals
    made = worksheets(
        _lesson(args).workspace,
        bool(args.file),
        args.variants,
        args.seed or 0,
        decimals,
        args.learning_rate,
    )
    _write(args, args.output, made.sheets)
    _write(args, key, made.key)


def _write(args: argparse.Namespace, path: Path, text: str) -> None:
    if args.file and path.exists() and path.samefile(Path(args.file).expanduser()):
        raise InputError(f"{path} is the input file. Write to another.")
    try:
        path.write_text(text, "utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}", file=sys.stderr)


def _parser(command: str, description: str, needs_file: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"gbviz {command}".strip(), description=description)
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs=None if needs_file else "?",
        help="a CSV, text or Excel table, or a lesson file",
    )
    model = parser.add_argument_group("settings")
    model.add_argument("--target", metavar="COL", help="The column to predict (default: a guess)")
    model.add_argument("--features", nargs="+", metavar="COL", help="The columns to learn from")
    model.add_argument("--positive", metavar="LABEL", help="The class that counts as 1")
    for name, options in choices().items():
        model.add_argument(f"--{name}", choices=list(map(str, options)), help=NAMES[name].meaning)
    for name, allowed in RANGES.items():
        default = getattr(Settings, name)
        meaning = f"{NAMES[name].meaning} (default: {'off' if default is None else default})"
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


def _lesson(args: argparse.Namespace) -> Lesson:
    """A lesson file keeps its own settings, but for those given. With no file, it is Troll 2."""
    content = load(args.file) if args.file else None
    if content is not None and not lesson_files.is_lesson(content):
        return Lesson(_workspace(args, content))
    lesson = (
        lesson_files.from_file(content) if content else Lesson(example_for(args.task or "binary"))
    )
    workspace = lesson.workspace.with_target(args.target) if args.target else lesson.workspace
    for name in args.features or ():
        column_of(workspace.sheet.table, name)
    if args.sample:
        workspace = workspace.sampled(args.sample)
    if args.task and args.task != workspace.settings.task:
        workspace = workspace.with_task(args.task)
    return lesson._replace(workspace=workspace.with_settings(**_given(args, Settings)))


def _workspace(args: argparse.Namespace, content: bytes) -> Workspace:
    """Read a table, and say on standard error what was guessed or left out."""
    settings = Settings(**_given(args, Settings))
    reading = read(content, ReadOptions(**_given(args, ReadOptions)))
    table = reading.sheet.table
    target, settings, skipped = guess_roles(table, args.target, settings)
    workspace = Workspace.guess(Path(args.file).name, reading.sheet, target, settings)
    remarks = [*reading.warnings, *omissions(skipped, int(table[target].isna().sum()), target)]
    task, positive = workspace.task, workspace.settings.positive
    if args.target is None or not (args.task or task is Task.BINARY):
        kind = f"whether it is {quoted(positive)}" if positive else choices()["task"][task].lower()
        remarks.append(f"Predicting {quoted(target)}: {kind}.")
    for remark in remarks:
        print(f"gbviz: {remark}", file=sys.stderr)
    return workspace


_COMMANDS = {
    "": (_serve_parser, _serve),
    "export": (_export_parser, _export),
    "worksheet": (_worksheet_parser, _worksheet),
    "trace": (lambda: _parser("trace", "Print every tree's working as CSV."), _trace),
}
