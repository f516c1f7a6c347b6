"""The sizes that gbviz accepts, the same in every interface."""

from collections.abc import Mapping

from gbviz.errors import InputError, TooLargeError

MAX_BYTES = 25 * 2**20
MAX_SAMPLED_BYTES = 100 * 2**20  # of a text file from which a sample is drawn
MAX_UNPACKED_BYTES = 100 * 2**20  # of a workbook
MAX_CELLS = MAX_BYTES // 2  # in a worksheet's rectangle: as many as the largest CSV holds
MAX_LESSON_BYTES = 2 * MAX_BYTES + 2**20  # the largest table, with quotes around each cell
MAX_LINK_LENGTH = 8000
MAX_EXPORT_STEPS = 3000
MAX_VARIANTS = 200  # of a worksheet or quiz
WORKSHEET_DECIMALS, MAX_WORKSHEET_DECIMALS = 2, 4  # the first is the default
MAX_NOTES_LENGTH = 200_000  # characters, in all of a lesson's notes together
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_CLASSES = 20
MAX_TREES = 500
MAX_LEAVES = 64  # in a classic tree; and the greatest depth
MAX_ALL_LEAVES = MAX_TREES * MAX_CLASSES * MAX_LEAVES  # in a model
MAX_WORK = 10**9  # rows × features × trees × leaves: bounds the time of one fit
MAX_SCORES = 10**7  # rows × trees: bounds the memory of its trace
MAX_TABLES = 50  # in a visitor's list, besides the examples
MAX_TABLES_BYTES = 250 * 2**20  # of those together: their text, and the files that they came from
MAX_SAVED_BYTES = 2 * MAX_TABLES_BYTES  # that a browser hands back: the tables and undo, as JSON
MAX_UNDOS = 100
MAX_UNDO_BYTES = 50 * 2**20  # for each visitor, though three steps are always kept
MAX_SERVER_BYTES = 500 * 2**20  # of tables, undo and fits, for all visitors but the largest
MAX_IDLE_SECONDS = 30 * 60  # before a server drops a visitor, whose browser then restores them
SAMPLE_ROWS = 1000  # offered in place of a table that is past a limit

FILE_TOO_LARGE = (
    f"The file is over {MAX_SAMPLED_BYTES // 2**20} MB, which is the limit even for taking a "
    f"sample. Save some of its rows as a file of up to {MAX_BYTES // 2**20} MB."
)


def check_file(content: bytes, is_workbook: bool, sample: int | None) -> None:
    if len(content) <= MAX_BYTES:
        return
    over = f"over {MAX_BYTES // 2**20} MB, which is the limit"
    if is_workbook:
        raise InputError(
            f"The workbook is {over}. Save a sample of its rows, or save it as CSV and sample it here."
        )
    if len(content) > MAX_SAMPLED_BYTES:
        raise InputError(FILE_TOO_LARGE)
    if not sample:
        raise TooLargeError(f"The file is {over}. Use a sample of its rows.")
    if sample * len(content) > MAX_BYTES * max(content.count(b"\n"), content.count(b"\r")):
        raise InputError(f"A sample of {sample:,} of these rows is {over}. Take fewer.")


def check_notes(notes: Mapping[str, str]) -> None:
    if sum(len(key) + len(text) for key, text in notes.items()) > MAX_NOTES_LENGTH:
        raise InputError(
            f"A lesson's notes can hold {MAX_NOTES_LENGTH:,} characters in all. Shorten one."
        )


def check_table(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS}. "
            "Delete the columns you do not need."
        )
    if rows > MAX_ROWS:
        raise TooLargeError(
            f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
            "Use a sample of its rows."
        )


def check_fit(rows: int, features: int, rounds: int, outputs: int, leaves: int) -> None:
    """A round has a tree for each output."""
    trees, work_per_tree = rounds * outputs, rows * features * leaves
    most_trees = min(MAX_SCORES // rows, MAX_ALL_LEAVES // leaves, MAX_WORK // work_per_tree)
    most_rounds = most_trees // outputs
    fewer = f"Lower the number of trees to {most_rounds:,}, or use" if most_rounds else "Use"
    if rows * trees > MAX_SCORES:
        raise TooLargeError(
            f"{rows:,} rows × {trees:,} trees is past the limit of {MAX_SCORES:,}. "
            f"{fewer} a sample of the rows."
        )
    if trees * leaves > MAX_ALL_LEAVES:
        raise InputError(
            f"{trees:,} trees of up to {leaves:,} leaves are past the limit of {MAX_ALL_LEAVES:,} "
            f"leaves in all. {fewer} shallower trees."
        )
    if trees * work_per_tree > MAX_WORK:
        raise TooLargeError(
            f"{rows:,} rows × {features} features × {trees:,} trees × {leaves:,} leaves "
            f"is past the limit of {MAX_WORK:,}. {fewer} smaller trees or a sample of the rows."
        )
