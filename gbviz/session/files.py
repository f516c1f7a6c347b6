"""Bringing a table in from a file or pasted cells, and reading it in another way."""

from dataclasses import replace
from typing import Any

from gbviz.data.reading import ReadOptions, read
from gbviz.data.sheet import Sheet, new_row_ids
from gbviz.data.text_files import ENCODINGS, SEPARATORS
from gbviz.data.workbooks import is_workbook
from gbviz.errors import InputError, TooLargeError
from gbviz.limits import SAMPLE_ROWS
from gbviz.session.action import Action
from gbviz.session.controls import Button, Choice, Control, Group, Text
from gbviz.session.open_table import OpenTable, Source
from gbviz.session.work import Handler, RefusedFile, Work
from gbviz.workspace import lesson_files
from gbviz.workspace.workspace import Workspace

_MOST_REMARKS = 5


def reading_controls(work: Work) -> list[Control]:
    """How the table in use was read; or why the last file was not, and what could mend that."""
    if work.refused_file:
        return _refusal(work, *work.refused_file)
    if (source := work.table.source) is None:
        return []
    remarks = [*source.doubts[:_MOST_REMARKS], *source.notes[:_MOST_REMARKS]]
    return [_pickers(work, source), *([Text(remarks, bool(source.doubts))] if remarks else [])]


def _refusal(work: Work, source: Source, error: InputError) -> list[Control]:
    text = Text([f"{source.name}: {error}", "Your table is unchanged."], is_problem=True)
    if isinstance(error, TooLargeError):
        sample = work.action("read_again", "sample", SAMPLE_ROWS)
        return [text, Button(f"Use a sample of {SAMPLE_ROWS:,} rows", sample, look="primary")]
    if lesson_files.is_lesson(source.content) or (
        is_workbook(source.content) and not source.sheet_names
    ):
        return [text]
    return [text, _pickers(work, source)]


def _pickers(work: Work, source: Source) -> Group:
    def picker(label: str, option: str, names: dict[Any, str]) -> Choice:
        value = getattr(source.used, option)
        names = names if value in names or value is None else {value: str(value), **names}
        return Choice(label, value, work.action("read_again", option), options=names, width=190)

    if source.sheet_names:
        pickers = [picker("Sheet", "sheet", {name: name for name in source.sheet_names})]
    else:
        pickers = [picker("Encoding", "encoding", ENCODINGS)]
        pickers.append(picker("Separator", "separator", SEPARATORS))
    pickers.append(picker("Decimal mark", "decimal", {".": "point (1.5)", ",": "comma (1,5)"}))
    pickers.append(picker("First line", "header", {True: "column names", False: "data"}))
    return Group(pickers)


def _read(work: Work, source: Source) -> tuple[Source, Sheet] | None:
    """As `source.asked` says. None if the file is refused, or is a lesson and has been opened."""
    try:
        if lesson_files.is_lesson(source.content):
            work.open(lesson_files.from_file(source.content))
            return None
        sheet, used, sheet_names, notes, doubts = read(source.content, source.asked)
    except InputError as error:
        bare = type(error)(str(error))  # without its traceback, which holds the parsed file
        work.refused_file = RefusedFile(replace(source, used=source.asked), bare)
        return None
    remarks = (*sheet_names,), (*notes,), (*doubts,)
    return Source(source.name, source.content, source.asked, used, *remarks), sheet


def _open(work: Work, name: str, content: bytes, options: ReadOptions) -> None:
    if outcome := _read(work, Source(name, content, options, options)):
        source, sheet = outcome
        work.turn_to(OpenTable.new(Workspace.guess(name, sheet), source=source))


def _read_again(work: Work, action: Action) -> None:
    """Each sheet of a workbook is a table of its own. Other options change the table in place."""
    source = work.refused_file.source if work.refused_file else work.tables[action.table].source
    if source is None:
        raise InputError("That file is no longer here. Upload it again.")
    work.refused_file = None
    earlier = {
        table.source.used.sheet: table
        for table in (*work.tables.own.values(), work.table)
        if table.source and table.source.content == source.content
    }
    if action.subject == "sheet" and action.value in earlier:
        work.turn_to(earlier[action.value].id)
        return
    kept = ReadOptions() if action.subject == "sheet" else source.asked
    asked = replace(kept, **{action.subject: action.value})
    if (outcome := _read(work, replace(source, asked=asked))) is None:
        return
    source, sheet = outcome
    if source.used.sheet in earlier:
        _replace_reading(work, earlier[source.used.sheet], source, sheet)
    else:
        title = f"{source.name}: {source.used.sheet}" if earlier else source.name
        work.turn_to(OpenTable.new(Workspace.guess(title, sheet), source=source))


def _replace_reading(work: Work, table: OpenTable, source: Source, sheet: Sheet) -> None:
    old, sheet = table.workspace, replace(sheet, row_ids=new_row_ids(sheet.n_rows))
    original = Workspace.guess(old.title, sheet)
    if old is table.original:
        workspace = original
    elif old.column_roles == table.original.column_roles:  # guesses, which may now be better
        workspace = Workspace.guess(old.title, sheet, settings=old.settings_for_another_table)
    else:
        workspace = old.with_choices_on(sheet)
    if table.has_edited_cells:
        work.turn_to(replace(OpenTable.new(original, source=source), workspace=workspace))
        work.message = "The file was read afresh. The table with your edits stays in the list."
    else:
        work.turn_to(table.id)
        work.tables.put(table.changed(workspace=workspace, original=original, source=source))


def _upload(work: Work, action: Action) -> None:
    _open(work, action.subject, action.value_as(bytes), ReadOptions())


def _paste(work: Work, action: Action) -> None:
    content = action.value_as(str).encode("utf-8", "replace")
    _open(work, "Pasted cells", content, ReadOptions(encoding="utf-8"))


ACTIONS: dict[str, Handler] = {"upload": _upload, "paste_table": _paste, "read_again": _read_again}
