"""Share, and opening a link."""

import re
from dataclasses import replace

from gbviz.errors import InputError
from gbviz.lesson.learn.deck import LAST_SCREENS
from gbviz.render.controls import Button, Control, Toggle
from gbviz.render.panels import Code, Dialog, Group, Prose, QrCode, Text
from gbviz.session.action import Action
from gbviz.session.table_list import open_dialog
from gbviz.session.work import COURSE, Handler, Work
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import TROLL_2, example
from gbviz.workspace.publishing import (
    describe_pinned,
    describe_unused,
    unused_columns,
    without_unused_columns,
)

_MOST_IN_A_CODE = 2900  # characters
_THIS_MACHINE = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)[:/]")
_WITHOUT_STEPS = ("data", "teach")


def lesson_in_view(work: Work) -> Lesson:
    if work.page == COURSE:  # the visitor's own table is not on screen, so it does not go along
        # Whoever is sent the course from a part's last screen has yet to take it.
        place = "" if work.course_place in map(str, LAST_SCREENS) else work.course_place
        return Lesson(example(TROLL_2), page=COURSE, place=place)
    page = "walkthrough" if work.page in _WITHOUT_STEPS else work.page
    view_state = work.view_state_in(work.table.id)
    # A pinned run may hold rows since deleted, so it goes along only while it is on screen.
    if (page, view_state.view) != ("explore", "compare"):
        view_state = replace(view_state, pinned=None)
    return Lesson(work.workspace, view_state, page, work.place_on(page))


def column_controls(work: Work, lesson: Lesson) -> list[Control]:
    """Which columns others will not get, and the tick that includes them."""
    if not unused_columns(lesson):
        return []
    includes = work.position.shares_all_columns
    tick = Toggle("Include all columns", includes, "share_all_columns")
    return [Group([Text([describe_unused(lesson, includes)], is_problem=includes), tick])]


def share_dialog(work: Work, address: str, classroom_address: str | None) -> Dialog:
    """`address` is the visitor's own, which serves others too unless it means "this machine"."""
    if classroom_address and _THIS_MACHINE.match(address):
        address = classroom_address
    lesson = lesson_in_view(work)
    controls = column_controls(work, lesson)
    has_unused_columns = bool(controls)
    if pinned := lesson.view_state.pinned:
        controls.append(Text([describe_pinned(pinned, lesson.workspace)], is_problem=True))
    if not work.position.shares_all_columns:
        lesson = without_unused_columns(lesson)
    if code := lesson_files.to_link(lesson):
        link = f"{address}#lesson={code}"
        about = "The link holds the table, the settings, any notes and this very step. No server keeps them."
        if work.page == COURSE:
            where = "at this screen" if lesson.place else "at its beginning"
            about = f"The link opens the course {where}."
        controls += [Prose(about), Code(link)]
        if _THIS_MACHINE.match(link):
            hint = (
                "This address works on this machine only. To let others in, start "
                "`gbviz --classroom`, or publish what `gbviz site` writes."
            )
            controls.append(Prose(hint, "caption"))
        if len(link) <= _MOST_IN_A_CODE:
            controls.append(QrCode(link))
        else:
            controls.append(Prose("This link is too long for a QR code.", "caption"))
    else:
        too_large = (
            "This lesson is too large for a link. Send it as a file, which the Data page opens."
        )
        controls.append(Prose(too_large))
    label = "Save as a lesson file" + (", with every column" if has_unused_columns else "")
    controls.append(Button(label, "download", "lesson"))
    return Dialog("Share this lesson", controls)


def _open_link(work: Work, action: Action) -> None:
    try:
        work.receive(lesson_files.from_link(action.value_as(str)))
    except InputError as error:
        raise InputError(f"{error} Your own work is unchanged.") from None


def _share_all_columns(work: Work, action: Action) -> None:
    work.move(action.table, shares_all_columns=action.value_as(bool))


def _share(work: Work, action: Action) -> None:
    open_dialog(work, action.with_value(action.value_as(str)))


ACTIONS: dict[str, Handler] = {
    "share": _share,
    "share_all_columns": _share_all_columns,
    "open_link": _open_link,
}
