import base64
import json
import zlib
from pathlib import Path

import pytest

from gbviz.api.frames import frame_of
from gbviz.errors import InputError
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import EXAMPLES, example
from gbviz.workspace.workspace import Node, OwnSplit
from tests.helpers import HOSTILE, random_table, workspace_of

SAMPLES = Path(__file__).parents[1] / "samples"  # saved by released versions: never edit them
FILE, LINK = (SAMPLES / "v1.gbviz").read_bytes(), (SAMPLES / "v1.link").read_text().strip()


@pytest.mark.parametrize("lesson", [lesson_files.from_file(FILE), lesson_files.from_link(LINK)])
def test_version_1_opens_whole(lesson):
    workspace, view_state, page, place = lesson
    assert (page, place) == ("walkthrough", "tree-2/grow/0")
    assert frame_of(workspace.sheet)["Age"].tolist() == [12.5, 87, 44, 19, 32, 14]
    assert (workspace.settings.n_trees, workspace.settings.threshold) == (3, 0.6)
    assert workspace.own_splits == {
        Node(2, 0, ""): OwnSplit("Favorite Color", "Green", False),
        Node(2, 0, "L"): None,
    }
    assert (view_state.view, view_state.node, view_state.exercise) == (
        "compare",
        (2, 0, "R"),
        ("output", 7, True),
    )
    assert workspace.settings.task == view_state.pinned.settings.task == "binary"
    assert view_state.pinned.settings.learning_rate == 0.3
    assert workspace.fit().rounds[2].trees[0].shape.splits[""].chosen


def test_version_2_opens_whole():
    link = (SAMPLES / "v2.link").read_text().strip()
    for lesson in (
        lesson_files.from_file((SAMPLES / "v2.gbviz").read_bytes()),
        lesson_files.from_link(link),
    ):
        assert (lesson.workspace.settings.gamma, lesson.place) == (2, "tree-1/prune/0")
        assert lesson.workspace.fit().rounds[1].trees[0].outputs.tolist() == [-2, 2, -2]
        assert lesson.view_state.pinned.settings.loss == "huber"


def sample(version):
    yield lesson_files.from_file((SAMPLES / f"v{version}.gbviz").read_bytes())
    yield lesson_files.from_link((SAMPLES / f"v{version}.link").read_text().strip())


def test_version_3_opens_whole():
    for lesson in sample(3):
        assert (lesson.workspace.settings.n_trees, lesson.place) == (3, "tree-3/leaves/1")
        assert lesson.workspace.notes == {
            "introduction": "Week 5.\nBring a calculator.",
            "tree-3/leaves/1": "Is Σ r < 0 here? <b>Why</b> & how?",
            "tree-7/grow/0": "Seven trees are enough.",
        }


@pytest.mark.parametrize("old", [*sample(1), *sample(2)])
def test_an_older_lesson_takes_a_note_and_is_saved_as_version_3(old):
    assert old.workspace.notes == {}
    noted = old.workspace.with_note("introduction", "Hello")
    content = lesson_files.to_file(old._replace(workspace=noted))
    new = lesson_files.from_file(content)
    assert json.loads(content)["version"] == 3
    assert new.workspace.is_same_as(noted) and new[2:] == old[2:]
    assert new.view_state.pinned.is_same_as(old.view_state.pinned)


@pytest.mark.parametrize("workspace", [*map(example, EXAMPLES), workspace_of(HOSTILE)])
def test_a_link_and_a_file_restore_everything(workspace):
    lesson = Lesson(workspace, page="why", place="leaf/derive/2")
    for again in (
        lesson_files.from_link(lesson_files.to_link(lesson)),
        lesson_files.from_file(lesson_files.to_file(lesson)),
    ):
        assert frame_of(again.workspace.sheet).equals(frame_of(workspace.sheet))
        assert vars(again.workspace) == vars(workspace) | {"sheet": again.workspace.sheet}
        assert again[1:] == lesson[1:]


def test_a_file_opens_with_its_keys_in_any_order():
    content = json.dumps(json.loads(FILE), sort_keys=True, indent=2).encode()
    assert lesson_files.is_lesson(content)
    assert lesson_files.from_file(content).workspace.is_same_as(
        lesson_files.from_file(FILE).workspace
    )


def test_a_large_table_needs_a_file():
    assert (
        lesson_files.to_link(Lesson(workspace_of(random_table(0, 2000).to_csv(index=False))))
        is None
    )


def edited(**changes):
    return json.dumps(json.loads(FILE) | changes).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FILE[:-30], "damaged"),
        (edited(version=99), "newer gbviz"),
        (edited(target="Gone"), "damaged"),
        (edited(notes={"introduction": 5}), "damaged"),
        (edited(notes={"introduction": "x" * 200_001}), "200,000 characters"),
        (edited(columns=[]), "damaged"),
        (edited(settings={"n_trees": 10**6}), "from 1 to 500"),
        (edited(own_splits={"root": None}), "does not name a node"),
    ],
)
def test_a_bad_file_gets_a_message(content, message):
    with pytest.raises(InputError, match=message):
        lesson_files.from_file(content)


def test_a_link_that_is_cut_short_or_too_long_gets_a_message():
    with pytest.raises(InputError, match="cut short"):
        lesson_files.from_link(LINK[:-9])
    with pytest.raises(InputError, match="longer than 8,000"):
        lesson_files.from_link(LINK * 20)
    with pytest.raises(InputError, match="damaged"):
        lesson_files.unpack(base64.urlsafe_b64encode(zlib.compress(b" " * 60 * 2**20, 1)).decode())
