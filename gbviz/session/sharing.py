"""Share, and opening a link."""

import re
from dataclasses import replace

from gbviz.errors import InputError
from gbviz.session.action import Action
from gbviz.session.controls import Button, Code, Control, Dialog, Prose, QrCode
from gbviz.session.table_list import CLOSE_DIALOG, open_dialog
from gbviz.session.work import COURSE, Handler, Work
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import TROLL_2, example

_MOST_IN_A_CODE = 2900  # characters
_THIS_MACHINE = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)[:/]")
_WITHOUT_STEPS = ("data", "teach")


def lesson_in_view(work: Work) -> Lesson:
    if work.page == COURSE:  # the visitor's own table is not on screen, so it does not go along
        return Lesson(example(TROLL_2), page=COURSE, place=work.place_on(COURSE))
    page = "walkthrough" if work.page in _WITHOUT_STEPS else work.page
    view_state = work.view_state_in(work.table.id)
    # A pinned run may hold rows since deleted, so it goes along only while it is on screen.
    if (page, view_state.view) != ("explore", "compare"):
        view_state = replace(view_state, pinned=None)
    return Lesson(work.workspace, view_state, page, work.place_on(page))


def share_dialog(work: Work, address: str, classroom_address: str | None) -> Dialog:
    """`address` is the visitor's own, which serves others too unless it means "this machine"."""
    if classroom_address and _THIS_MACHINE.match(address):
        address = classroom_address
    controls: list[Control] = []
    if code := lesson_files.to_link(lesson_in_view(work)):
        link = f"{address}#lesson={code}"
        about = "The link holds the table, the settings, any notes and this very step. No server keeps them."
        if work.page == COURSE:
            about = "The link opens the course at this screen."
        controls += [Prose(about), Code(link)]
        if _THIS_MACHINE.match(link):
            hint = (
                "This address works on this machine only. To let others in, start "
                "`gbviz --classroom`, or publish what `gbviz site` writes."
            )
            controls.append(Prose(hint, "caption"))
        if len(link) <= _MOST_IN_A_CODE:
            controls.append(QrCode(link, 340))
        else:
            controls.append(Prose("This link is too long for a QR code.", "caption"))
    else:
        too_large = (
            "This lesson is too large for a link. Send it as a file, which the Data page opens."
        )
        controls.append(Prose(too_large))
    controls.append(Button("Save as a lesson file", Action("download", value="lesson")))
    return Dialog("Share this lesson", controls, CLOSE_DIALOG)


def _open_link(work: Work, action: Action) -> None:
    try:
        work.open(lesson_files.from_link(action.value_as(str)))
    except InputError as error:
        raise InputError(f"{error} Your own work is unchanged.") from None


ACTIONS: dict[str, Handler] = {"share": open_dialog, "open_link": _open_link}
