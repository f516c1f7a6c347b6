import io
import re
import zipfile
from dataclasses import replace

import pytest

from gbviz.cli import main
from gbviz.hosts.static import build
from gbviz.hosts.streamlit import serving
from gbviz.session.downloads import download
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.publishing import without_unused_columns
from gbviz.workspace.view_state import ViewState
from gbviz.workspace.workspace import Node, OwnSplit
from tests.helpers import workspace_of

REGISTER = "Name,Email,Hours,Passed\n" + "".join(
    f"Student {n},s{n}@example.org,{n * 7 % 10},{'Yes' if n * 7 % 10 > 4 else 'No'}\n"
    for n in range(1, 25)
)


def text_of(content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return b"".join(map(archive.read, archive.namelist()))
    return content


def has_emails(content):
    return b"example.org" in text_of(content)


def link_in(tab):
    code = re.search(r"#lesson=([\w-]+)", tab.reply["panels"]["dialog"])[1]
    return lesson_files.unpack(code)


def test_a_link_leaves_out_unused_columns_until_ticked_and_a_lesson_file_keeps_them(tab):
    tab.upload(REGISTER)
    tab.do("share", "https://school.example/")
    assert "does not use: “Name” and “Email”" in tab.reply["panels"]["dialog"]
    assert "Others will see “Hours” and “Passed”." in tab.reply["panels"]["dialog"]
    assert not has_emails(link_in(tab)) and b"Hours" in link_in(tab)
    assert has_emails(download(tab.work, "lesson").content)
    tab.use("Include all columns", True)
    assert has_emails(link_in(tab))
    tab.upload(REGISTER, "another.csv")
    assert not has_emails(link_in(tab))


@pytest.mark.parametrize("kind", ["offline", "worksheets", "moodle", "qti"])
def test_a_handout_from_teach(tab, kind):
    tab.upload(REGISTER)
    tab.open("teach")
    tab.use("Variants", 1)
    tab.use("On this table", True)
    assert "does not use: “Name” and “Email”" in tab.text
    assert not has_emails(download(tab.work, kind).content)
    tab.use("Include all columns", True)
    assert has_emails(download(tab.work, kind).content)


@pytest.mark.parametrize("has_all", [False, True])
@pytest.mark.parametrize(
    "command", ["export", "worksheet -n 1", "quiz -n 1 --format qti", "site", "--classroom"]
)
def test_each_command_that_makes_something_for_others(
    command, has_all, tmp_path, monkeypatch, capsys
):
    (table := tmp_path / "register.csv").write_text(REGISTER)
    made = tmp_path / "made"

    def publish(lesson, *_):
        made.write_bytes(lesson_files.to_file(lesson))

    monkeypatch.setattr(build, "build", publish)
    monkeypatch.setattr(serving, "serve", publish)
    output = [] if command == "--classroom" else ["-o", str(made)]
    assert main([*command.split(), str(table), *output, *["--all-columns"] * has_all]) == 0
    assert has_emails(made.read_bytes()) == has_all
    said = "will see these columns too" if has_all else "“Email”. --all-columns includes them"
    assert said in capsys.readouterr().err


def test_no_value_of_an_unused_column_goes_along_in_another_part_of_the_lesson():
    table = workspace_of(REGISTER).with_settings(features=("Hours",))
    table = replace(table, new_row={"Email": "new@example.org"})
    table = table.with_own_split(Node(1, 0, ""), OwnSplit("Email", "s1@example.org", False))
    pinned = replace(table, sheet=table.sheet.take(range(20)))
    lesson = Lesson(table, ViewState("compare", ("Email", "Hours"), pinned=pinned))
    assert b"Email" not in lesson_files.to_file(without_unused_columns(lesson))


def test_share_names_a_deleted_column_that_a_pinned_run_still_holds(tab):
    tab.upload(REGISTER)
    tab.do("features", ["Name", "Hours"])
    tab.open("explore")
    tab.do("view", "compare")
    tab.do("pin")
    tab.do("delete_column", subject="Name")
    tab.do("share", "https://school.example/")
    assert "others will also see “Name”, unless you unpin it" in tab.reply["panels"]["dialog"]
    tab.do("unpin")
    assert b"Student" not in link_in(tab)
