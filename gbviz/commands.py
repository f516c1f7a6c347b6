"""What each `gbviz` command takes and does."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from gbviz.data.encode import column_of, guess_roles
from gbviz.data.read_options import ReadOptions
from gbviz.data.reading import load, read
from gbviz.data.trace_table import trace_csv
from gbviz.engine.settings import RANGES, Settings
from gbviz.engine.task import Task
from gbviz.errors import InputError
from gbviz.handouts import quizzes
from gbviz.handouts.export import offline_lesson
from gbviz.handouts.saving import save_files, save_pages
from gbviz.handouts.worksheets import worksheets
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.limits import WORKSHEET_DECIMALS
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import example_for
from gbviz.workspace.publishing import describe_unused, unused_columns, without_unused_columns
from gbviz.workspace.setting_names import NAMES, choices
from gbviz.workspace.summary import describe_aim, describe_omissions
from gbviz.workspace.workspace import Workspace

_STANDARD_INPUT = "-"


def run(arguments: Sequence[str]) -> None:
    words = list(arguments)
    command = words.pop(0) if words and words[0] in _COMMANDS else ""
    describe, act = _COMMANDS[command]
    act(describe().parse_args(words))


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
    if args.all_columns and not args.classroom:
        raise InputError("--all-columns goes with --classroom.")
    lesson = _own_lesson(args)
    if lesson and args.classroom:
        lesson = _for_others(lesson, args)
    from gbviz.hosts.streamlit.serving import (
        serve,
    )  # Streamlit is slow to import, and only this needs it

    serve(lesson, args.port, not args.no_browser, args.classroom, args.host)


def _trace(args: argparse.Namespace) -> None:
    pieces = trace_csv(_lesson(args).workspace.fit())
    try:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
    except OSError as error:
        # Python would try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as in `gbviz trace … | head`
            raise InputError(f"Cannot write the trace: {error.strerror}.") from None


def _export_parser() -> argparse.ArgumentParser:
    parser = _parser("export", "Write the Walkthrough as one HTML file that works offline.")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    return parser


def _export(args: argparse.Namespace) -> None:
    lesson = _lesson(args)
    workspace = _for_others(Lesson(lesson.workspace), args).workspace  # a pinned run is not shown
    deck = Walkthrough(
        workspace.fit(), workspace.new_row, workspace.row_noun, notes=workspace.notes
    )
    start = lesson.place if lesson.page == "walkthrough" else ""
    whole_table = workspace.sheet if args.all_columns else None
    _write({args.output: offline_lesson(deck, workspace.title, start, whole_table)})


def _worksheet_parser() -> argparse.ArgumentParser:
    about = "Write worksheets to print, and their key: on FILE, or on fresh small tables."
    parser = _parser("worksheet", about, needs_file=False)
    parser.epilog = (
        "Here --seed picks the set of variants, "
        f"and --decimals (default: {WORKSHEET_DECIMALS}) the rounding."
    )
    parser.add_argument("-n", "--variants", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("-o", "--output", type=Path, default="worksheets.html", metavar="OUT.html")
    parser.add_argument("--key", type=Path, metavar="KEY.html", help="default: OUT-key.html")
    return parser


def _worksheet(args: argparse.Namespace) -> None:
    key = args.key or args.output.parent / f"{args.output.stem}-key.html"
    if key.resolve() == args.output.resolve():
        raise InputError("The key needs a file of its own.")
    decimals = WORKSHEET_DECIMALS if args.decimals is None else args.decimals
    made = worksheets(
        _table_for_problems(args),
        bool(args.file),
        args.variants,
        args.seed or 0,
        decimals,
        args.learning_rate,
        args.all_columns,
    )
    _write({args.output: made.sheets, key: made.key})


def _quiz_parser() -> argparse.ArgumentParser:
    about = "Write homework that Moodle or Canvas marks: on FILE, or on fresh small tables."
    parser = _parser("quiz", about, needs_file=False)
    parser.epilog = "Here --seed picks the set of variants."
    parser.add_argument("-n", "--variants", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument(
        "--format", choices=quizzes.FORMATS, required=True, help="Moodle XML, or QTI 1.2 for Canvas"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    return parser


def _quiz(args: argparse.Namespace) -> None:
    if args.decimals not in (None, quizzes.DECIMALS):
        raise InputError(
            f"A quiz always rounds to {quizzes.DECIMALS} decimals. Leave out --decimals."
        )
    workspace, form = _table_for_problems(args), quizzes.FORMATS[args.format]
    made = quizzes.quiz(
        workspace,
        bool(args.file),
        args.variants,
        args.seed or 0,
        args.learning_rate,
        args.all_columns,
    )
    save_files({args.output: form.write(made)}, f"a quiz for {form.system}", form.signature)
    print(f"Wrote {args.output}", file=sys.stderr)


def _site_parser() -> argparse.ArgumentParser:
    about = "Write the editable lesson as a folder for any static web host. It opens on FILE."
    parser = _parser("site", about, needs_file=False)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    return parser


def _site(args: argparse.Namespace) -> None:
    lesson = _own_lesson(args)
    from gbviz.hosts.static.build import build

    build(
        lesson and _for_others(lesson, args), args.output, lambda line: print(line, file=sys.stderr)
    )


def _write(pages: dict[Path, str]) -> None:
    save_pages(pages)
    for path in pages:
        print(f"Wrote {path}", file=sys.stderr)


def _parser(command: str, description: str, needs_file: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"gbviz {command}".strip(), description=description)
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs=None if needs_file else "?",
        help="a CSV, text, Excel or .ods table, or a lesson file; - reads standard input",
    )
    if command != "trace":
        parser.add_argument(
            "--all-columns",
            action="store_true",
            help="give others the columns that the lesson does not use, too",
        )
    model = parser.add_argument_group("settings")
    model.add_argument("--target", metavar="COL", help="The column to predict (default: a guess)")
    model.add_argument("--features", nargs="+", metavar="COL", help="The columns to learn from")
    model.add_argument("--positive", metavar="LABEL", help="The class that counts as 1")
    for name, options in choices().items():
        model.add_argument(f"--{name}", choices=list(map(str, options)), help=NAMES[name].meaning)
    for name, allowed in RANGES.items():
        default = getattr(Settings, name)
        meaning = f"{NAMES[name].explained} (default: {'off' if default is None else default})"
        meaning = meaning.replace("λ", "lambda").replace("γ", "gamma")  # for any console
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
    reading.add_argument("--data-line", type=int, metavar="N", help="the rows start on line N")
    reading.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    reading.add_argument(
        "--keep-na", action=argparse.BooleanOptionalAction, help="NA is a label, and not missing"
    )
    reading.add_argument("--sample", type=int, metavar="N", help="keep N rows, drawn at random")
    return parser


def _flag(option: str) -> str:
    flag = option.replace("_", "-")
    return f"--{flag} and --no-{flag}" if option in ("header", "keep_na") else f"--{flag}"


def _character(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def _given(args: argparse.Namespace, record: type[Any]) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name) for field in fields(record)}
    return {name: value for name, value in values.items() if value is not None}


def _for_others(lesson: Lesson, args: argparse.Namespace) -> Lesson:
    if unused_columns(lesson):
        hint = "" if args.all_columns else " --all-columns includes them."
        print(f"gbviz: {describe_unused(lesson, args.all_columns)}{hint}", file=sys.stderr)
    return lesson if args.all_columns else without_unused_columns(lesson)


def _table_for_problems(args: argparse.Namespace) -> Workspace:
    """Without a file, only its settings are used."""
    lesson = Lesson(_lesson(args).workspace)
    return (_for_others(lesson, args) if args.file else lesson).workspace


def _own_lesson(args: argparse.Namespace) -> Lesson | None:
    is_own = args.file or args.target or args.sample or _given(args, Settings)
    return _lesson(args) if is_own else None


def _lesson(args: argparse.Namespace) -> Lesson:
    """A lesson file keeps its own settings, but for those given. With no file, it is Troll 2."""
    file = sys.stdin.buffer if args.file == _STANDARD_INPUT else args.file
    content = load(file) if file else None
    if content is not None and not lesson_files.is_lesson(content):
        return Lesson(_workspace(args, content))
    task = args.task or ("regression" if args.loss else "binary")
    lesson = lesson_files.from_file(content) if content else Lesson(example_for(task))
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
    for remark in [*reading.warnings(_flag), *reading.notes]:
        print(f"gbviz: {remark}", file=sys.stderr)
    table = reading.sheet.table
    target, settings, skipped = guess_roles(table, args.target, settings)
    title = "Standard input" if args.file == _STANDARD_INPUT else Path(args.file).name
    workspace = Workspace.guess(title, reading.sheet, target, settings)
    remarks = describe_omissions(skipped, table[target].n_missing, target)
    if args.target is None or not (args.task or workspace.task is Task.BINARY):
        aim = describe_aim(target, workspace.task, workspace.settings.positive)
        remarks.append(aim if args.target else f"{aim} That is a guess: --target chooses.")
    for remark in remarks:
        print(f"gbviz: {remark}", file=sys.stderr)
    return workspace


_COMMANDS = {
    "": (_serve_parser, _serve),
    "site": (_site_parser, _site),
    "export": (_export_parser, _export),
    "worksheet": (_worksheet_parser, _worksheet),
    "quiz": (_quiz_parser, _quiz),
    "trace": (lambda: _parser("trace", "Print every tree's working as CSV."), _trace),
}
