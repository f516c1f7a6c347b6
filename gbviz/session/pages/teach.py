"""Teach: presenting, and things to hand out."""

from gbviz.errors import InputError
from gbviz.handouts.export import step_count
from gbviz.handouts.library_code import DATA_FILE, Script, library_script
from gbviz.handouts.quizzes import DECIMALS, FORMATS, quiz
from gbviz.handouts.worksheets import Worksheets, worksheets
from gbviz.limits import MAX_EXPORT_STEPS
from gbviz.render.controls import Button, Control
from gbviz.render.panels import Code, Group, Prose, QrCode, Text
from gbviz.render.quiz import Quiz
from gbviz.session.action import Action
from gbviz.session.pages import walkthrough
from gbviz.session.sharing import column_controls
from gbviz.session.work import FIRST_PAGE, Effect, Handler, Work
from gbviz.workspace.documents import Lesson


def main(work: Work) -> list[Control]:
    try:
        pair = Group([_present_card(work), _offline_card(work)], "columns")
        script_cards = [_script_card(made)] if (made := script(work)) else []
        columns = column_controls(work, Lesson(work.workspace))
        return [*columns, pair, _worksheet_card(work), *script_cards]
    except InputError as error:
        return [Text([str(error)], is_problem=True)]


def joining(address: str) -> Control:
    return Group([Group([QrCode(address), Prose(f"Join at `{address}`", "heading")])], "card")


def script(work: Work) -> Script | None:
    workspace = work.workspace
    return work.cache.keep(
        "script",
        (workspace.fit_key, tuple(workspace.new_row.items())),
        lambda: library_script(work.run(workspace), workspace.new_row),
        lambda made: len(made.data or "") if made else 0,
    )


def chosen_worksheets(work: Work) -> Worksheets:
    chosen, all_columns = work.preferences, work.position.shares_all_columns
    options = (
        chosen.uses_own_table,
        chosen.variants,
        chosen.worksheet_set,
        chosen.worksheet_decimals,
    )
    return work.cache.keep(
        "worksheets",
        (work.workspace, options, all_columns),
        lambda: worksheets(work.workspace, *options, all_columns=all_columns),
        lambda made: 2 * (len(made.sheets) + len(made.key)),
    )


def chosen_quiz(work: Work) -> Quiz:
    chosen = work.preferences
    options = chosen.uses_own_table, chosen.variants, chosen.worksheet_set
    return quiz(work.workspace, *options, all_columns=work.position.shares_all_columns)


def _download(label: str, kind: str, is_enabled: bool = True) -> Button:
    return Button(label, "download", kind, is_enabled=is_enabled)


def _card(title: str, *controls: Control) -> Group:
    return Group([Prose(title, "heading"), *controls], "card")


def _present_card(work: Work) -> Group:
    tip = "Each step waits as a question for one more press."
    asks_first = work.preferences.toggle("asks_first", "Ask first", tip)
    return _card(
        "Present",
        Prose(
            "The stage alone, full screen, from the step you were on. A clicker works; Esc ends it."
        ),
        Group([Button("Present", "present", page=FIRST_PAGE, look="primary"), asks_first]),
        Prose("For slides, point at any chart or tree and press PNG or SVG.", "caption"),
    )


def _offline_card(work: Work) -> Group:
    steps = step_count(walkthrough.deck(work))
    offline = _download("Offline lesson", "offline", steps <= MAX_EXPORT_STEPS)
    return _card(
        "Hand it out",
        Prose(
            "The offline lesson is one HTML file of 5 MB or more that needs no server or network. "
            f"It holds up to {MAX_EXPORT_STEPS:,} steps, and this lesson has {steps:,}."
        ),
        Prose(
            "To add your own words, press **✎** at the top of any step of the Walkthrough. They go "
            "along in links, lesson files and the offline lesson.",
            "caption",
        ),
        Group([offline, _download("Every number, as CSV", "trace")]),
    )


def _worksheet_card(work: Work) -> Group:
    preferences, tip = work.preferences, "Off, each variant has a fresh table."
    fields = [
        preferences.number("variants"),
        preferences.number("worksheet_set", "The same number always gives the same variants."),
        preferences.number("worksheet_decimals"),
        preferences.toggle("uses_own_table", "On this table", tip),
    ]
    quizzes = [_download(f"Quiz for {form.system}", name) for name, form in FORMATS.items()]
    return _card(
        "Worksheets and quizzes",
        Prose("One round by hand on each page. Open the file and print it."),
        Group([*fields, _download("Worksheets", "worksheets"), _download("Key", "key")]),
        Prose(
            "Or import a quiz, which your course system marks. It has that many variants of each "
            f"calculation, to at least {DECIMALS} decimals, and questions on the ideas."
        ),
        Group(quizzes),
    )


def _script_card(made: Script) -> Group:
    if made.caveats:
        promise: Control = Text(
            ["Its numbers may not all match this lesson's.", *made.caveats], True
        )
    else:
        promise = Prose(
            "This script prints the same numbers as the end of the Walkthrough, to five digits or more."
        )
    data = [_download(f"The data it reads: {DATA_FILE}", "script_data")] if made.data else []
    return _card(f"Do it in {made.library}", promise, *data, Code(made.code))


def _present(work: Work, _: Action) -> None:
    work.effects.append(Effect("present", work.preferences.asks_first))


ACTIONS: dict[str, Handler] = {"present": _present}
