"""The static site on hosts and networks that misbehave."""

import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.static_host import hosting
from gbviz.hosts.static.build import build
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import TROLL_2, example
from tests.helpers import workspace_of


@pytest.fixture
def own_host(site_folder):
    with hosting(site_folder) as host:
        yield host


def never(*patterns):
    return lambda page: [page.route(f"**/{each}", lambda _: None) for each in patterns]


def an_edit_applies(app):
    app.ready().go(7)
    app.type("Age", 3, "50")
    expect(app.heading).to_have_text("Split 2: Age ≤ 41?", timeout=60_000)


def test_a_file_that_was_cut_short_is_fetched_again(visit, own_host):
    left = {"packages.bin": 3, "walkthrough.json": 1, "pyodide.asm.js": 1}

    def halve(name, content, headers):
        headers["Cache-Control"] = "max-age=1000"
        left[name] = left.get(name, 0) - 1
        return content[: len(content) // 2] if left[name] >= 0 else content

    own_host.fault = halve
    an_edit_applies(visit("", own_host.url))
    assert left["packages.bin"] < 0


def test_a_host_may_label_the_packed_files_as_gzip(visit, own_host):
    def label(name, content, headers):
        if content.startswith(b"\x1f\x8b"):
            headers["Content-Encoding"] = "gzip"
        return content

    own_host.fault = label
    an_edit_applies(visit("", own_host.url))


def test_scripts_sent_as_plain_text_are_named_as_the_cause(visit, own_host):
    def mislabel(name, content, headers):
        if name.endswith(".js"):
            headers["Content-Type"] = "text/plain"
        return content

    own_host.fault = mislabel
    expect(visit("", own_host.url).page.get_by_text("does not send .js files")).to_be_visible()


def test_the_first_edit_needs_no_late_file_and_an_upload_waits_for_its_reader(visit, site):
    held = []
    app = visit(
        "", site, prepare=lambda page: page.route("**/random.bin", lambda r: held.append(r))
    )
    an_edit_applies(app)
    app.open("Data")
    app.upload("Größe,y\n1,a\n2,b\n".encode("cp1252"))
    app.says("Loading Python: 0%. Your change is kept")
    app.release(held)
    app.shows_table("table.csv")
    app.click("Undo")
    expect(app.cell("Age", 3)).to_have_value("50")


@pytest.mark.parametrize(
    ("page", "place", "heading"),
    [
        ("walkthrough", "tree-1/grow/1", "Split 2: Age ≤ 38?"),
        ("learn", "forests/more/0", "More trees"),
    ],
)
def test_a_link_to_the_sites_own_step_needs_no_python(visit, site, page, place, heading):
    code = lesson_files.to_link(Lesson(example(TROLL_2), page=page, place=place))
    held = []
    app = visit(
        f"#lesson={code}", site, prepare=lambda p: p.route("**/wasm.bin", lambda r: held.append(r))
    )
    expect(app.heading).to_contain_text(heading)
    app.ready().press("ArrowLeft", step := app.step - 1)
    app.says("Loading Python")
    app.release(held)
    expect(app.page.locator("body")).to_have_attribute("data-state", "live", timeout=60_000)
    app.at(step)


def test_a_link_to_another_lesson_is_not_shown_as_the_sites_own(visit, site):
    code = lesson_files.to_link(Lesson(example(TROLL_2).with_settings(learning_rate=0.1)))
    app = visit(f"#lesson={code}", site, prepare=never("wasm.bin"))
    app.says("Loading Python")
    app.until(lambda: app.page.evaluate("window.Plotly !== undefined"))  # which follows any preview
    expect(app.stage).to_have_count(0)


def exam(hours):
    return Lesson(workspace_of(f"Hours,Passed\n1,No\n2,No\n3,Yes\n{hours},Yes\n"))


def test_a_rebuild_loses_no_edit_and_reaches_a_visitor_who_has_a_copy(visit, site, tmp_path):
    """`site` has shown that a site can be built here."""
    for hours in 4, 9:
        build(exam(hours), tmp_path / str(hours), lambda _: None)
    shutil.copytree(tmp_path / "4", live := tmp_path / "live")

    def publish(hours):
        shutil.rmtree(live)
        shutil.copytree(tmp_path / str(hours), live)

    with hosting(live) as host:
        held = []
        app = visit(
            "",
            host.url,
            prepare=lambda p: p.route("**/gbviz.bin", lambda r: held.append(r), times=1),
        )
        app.begin().type("Hours", 1, "17")
        app.until(lambda: held)
        publish(9)
        app.release(held)
        app.page.wait_for_selector("body[data-offline]", timeout=90_000)
        expect(app.cell("Hours", 1)).to_have_value("17")
        expect(app.cell("Hours", 4)).to_have_value("4")

        last_table = visit("", host.url, context=app.page.context)
        expect(last_table.cell("Hours", 1)).to_have_value("17", timeout=60_000)
        last_table.choose(
            "Table",
            app.page.get_by_label("Table", exact=True)
            .locator("option:not(:checked)")
            .last.inner_text(),
        )
        expect(last_table.cell("Hours", 4)).to_have_value("9")

        publish(4)
        again = visit("", host.url, context=app.page.context)
        expect(again.cell("Hours", 4)).to_have_value("4", timeout=60_000)


def hang_up(*_):
    raise ConnectionError


def test_a_second_visit_works_with_the_host_gone(visit, site_folder):
    with hosting(site_folder) as host:
        first = visit("", host.url)
        first.page.wait_for_selector("body[data-offline]", timeout=90_000)
        host.fault = hang_up
        first.page.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
        second = visit("", host.url, context=first.page.context)
        an_edit_applies(second)
        second.open("Teach")
        assert b"<quiz>" in second.download("Quiz for Moodle")
