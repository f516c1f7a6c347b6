"""What needs a real browser's storage and a real server. tests/session has the rest."""

from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from benchmarks.harness import gbviz_command, serving
from gbviz.workspace import lesson_files
from tests.helpers import random_table

CONNECTED = "[data-test-connection-state=CONNECTED]"
TABLE = random_table(0, 20).round(2).to_csv(index=False)


def edit(app):
    app.go(7)
    app.type("Age", 3, "50")
    app.slide("Trees", 1)
    has_the_edits(app)


def has_the_edits(app):
    expect(app.heading).to_have_text("Split 2: Age ≤ 41?")
    expect(app.stage.locator(".sum")).to_contain_text("Tree 3")
    expect(app.cell("Age", 3)).to_have_value("50")


def shared_lesson(app):
    link = app.shared_link()
    app.keys("Escape")
    return lesson_files.from_link(link.split("#lesson=")[1])


@contextmanager
def an_own_table_on_every_page(visit, url, prepare=None):
    """The block interrupts them, and yields once the server is back."""
    first = visit("data", url=url, prepare=prepare)
    first.upload(TABLE, "mine.csv")
    first.shows_table("mine.csv")
    first.page.get_by_role("checkbox", name="b", exact=True).uncheck()
    first.says("“b” (your choice)")
    first.type("a", 1, "11")
    expect(first.editor.get_by_role("button", name="Undo")).to_be_enabled()
    first.page.wait_for_timeout(500)
    others = []
    for path in ("", "explore", "why", "practice", "teach"):
        others.append(visit(path, url=url, context=first.page.context, prepare=prepare))
        others[-1].shows_table("mine.csv")
    others[0].ready().go(7)
    yield first, *others
    for app in (first, *others):
        app.page.goto("about:blank")


def carry_on(data, walkthrough, explore, why, practice, teach):
    data.type("a", 2, "12")
    data.choose("Table", "Who loves Troll 2?")
    expect(data.cell("Age", 1)).to_have_value("12")
    data.choose("Table", "mine.csv")
    expect(data.cell("a", 2)).to_have_value("12")
    data.says("“b” (your choice)")
    walkthrough.type("a", 3, "13")
    expect(walkthrough.stage.get_by_role("row").nth(3)).to_contain_text("13")
    walkthrough.at(7)
    explore.click("Importance")
    explore.says("has brought")
    why.click("Split")
    why.says("Make this node a leaf")
    practice.click("Hint")
    practice.says("Hint 1")
    workspace = shared_lesson(teach).workspace
    assert (workspace.features, workspace.sheet["a"].cells[0]) == (("a", "c", "d"), "11")


def test_every_page_carries_on_after_a_restart(visit):
    first_life = serving(gbviz_command())
    server = first_life.__enter__()
    try:
        with an_own_table_on_every_page(visit, server.url) as apps:
            first_life.__exit__(None, None, None)
            with serving(gbviz_command(), port=server.port) as again:
                for app in apps:
                    expect(app.page.locator(CONNECTED)).to_have_count(1, timeout=60_000)
                carry_on(*apps)
                assert "Traceback" not in again.log.read_text()
    finally:
        first_life.__exit__(None, None, None)


def test_every_page_carries_on_after_the_server_has_dropped_it(visit, server):
    tokens = set()

    def watch(page):
        page.on("request", lambda request: tokens.add(request.headers.get("x-session")))

    def drop(client, token):
        """False if the tab had a request under way, which has restored its session at once."""
        address, headers = f"{server.url}/gbviz/session/", {"X-Session": token}
        client.post(address + "leave", headers=headers, data="{}")
        return client.post(address + "sync", headers=headers, data="{}").status == 410

    with an_own_table_on_every_page(visit, server.url, watch) as apps:
        for token in tokens - {None}:
            apps[0].until(partial(drop, apps[0].page.request, token))
        carry_on(*apps)


def test_what_closed_tabs_left_unsent_is_done_in_order_and_in_their_own_versions(visit):
    with serving(gbviz_command()) as server:
        first = visit(url=server.url).begin()
        second = visit(url=server.url, context=first.page.context).begin()
        for tab, age in [(first, "21"), (second, "22")]:
            tab.type("Age", 1, age)
            expect(tab.stage.get_by_role("row").nth(1)).to_contain_text(age)
        second.page.wait_for_timeout(300)
    first.says("Your changes are kept")
    for name in "Delete row 4", "Undo":
        first.click(name)
    first.type("Age", 2, "55")
    first.cell("Age", 3).fill("66")
    context = first.page.context
    first.page.goto("about:blank")
    second.has_stored('"66"', "unsent")  # it is written as the tab closes
    second.page.goto("about:blank")
    with serving(gbviz_command(), port=server.port):
        later = visit(url=server.url, context=context).ready()
        for title, ages in [
            ("Who loves Troll 2? (2)", "22 87 44 19 32 14"),
            ("Who loves Troll 2?", "21 55 66 19 32 14"),
        ]:
            later.choose("Table", title)
            for row, age in enumerate(ages.split(), 1):
                expect(later.cell("Age", row)).to_have_value(age)
        later.page.goto("about:blank")


def test_a_file_that_a_proxy_refuses_holds_up_nothing(visit):
    app = visit("data")
    app.says("6 rows")
    app.page.route(
        "**/session/sync",
        lambda route: (
            route.fulfill(status=413) if len(route.request.post_data) > 9999 else route.fallback()
        ),
    )
    app.upload("x,y\n" + "1,a\n" * 9999)
    app.says("more than this server accepts")
    app.click("Delete row 1")
    app.says("5 rows")


def test_edits_made_while_the_server_is_down_land_in_their_own_table(visit):
    with serving(gbviz_command()) as server:
        staying, closing = (visit("data", url=server.url).teach(TABLE) for _ in range(2))
        staying.go(7)
        for app in (staying, closing):
            app.cell("a", 1).click()
            app.write("1")
    for app in (staying, closing):
        app.says("Your changes are kept")  # once Streamlit's own dialog has come and gone
        expect(app.page.get_by_role("dialog")).to_be_hidden()
        expect(app.cell("a", 1)).to_be_focused()
        app.write("3\n")
        app.slide("Trees", 1)
    closing.page.goto("about:blank")
    with serving(gbviz_command(), port=server.port):
        reopened = visit(url=server.url, context=closing.page.context)
        reopened.begin()
        for app in (staying, reopened):
            expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13", timeout=60_000)
            app.shows_table("table.csv")
            expect(app.number("Trees")).to_have_value("15")
            expect(app.page.get_by_role("status").filter(has_text="server")).to_be_hidden()
        staying.at(7)
        for app in (staying, reopened):
            app.page.goto("about:blank")


@pytest.mark.both_hosts
def test_a_reload_keeps_the_step_the_followed_row_undo_and_a_cell_still_being_typed(app):
    edit(app)
    app.click("Follow row 4")
    app.cell("Age", 1).fill("13")
    app.page.reload()
    has_the_edits(app)
    expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13")
    expect(app.stage.locator("tr.followed")).to_contain_text("Red")
    assert app.page.url == app.url + "/"
    for _ in range(3):
        app.click("Undo")
    expect(app.cell("Age", 3)).to_have_value("44")


def test_a_large_upload_outlasts_its_tab_and_forgetting_reaches_every_tab(visit):
    app = visit("data").teach(random_table(0, 100_000).to_csv(index=False))
    app.has_stored("table.csv", "records")
    context = app.page.context
    app.page.close()
    first, second = visit(context=context), visit("data", context=context)
    first.says("100,000 rows to learn from")
    second.says("100,000 rows, 5 columns")
    second.manage("Forget everything…")
    second.click("Forget everything")
    for tab in (first, second):
        tab.shows_table("Who loves Troll 2?")
    expect(second.page.get_by_role("dialog")).to_be_hidden()
    first.page.reload()
    first.says("Loves Troll 2")
    assert "table.csv" not in first.stored()


def test_two_tabs_that_change_one_table_both_keep_their_version(app, visit):
    other = visit(context=app.page.context).begin()
    for tab, age in [(app, "21"), (other, "22")]:
        tab.type("Age", 1, age)
        expect(tab.stage.get_by_role("row").nth(1)).to_contain_text(age)
    app.page.reload()
    expect(app.cell("Age", 1)).to_have_value("21")
    app.choose("Table", "Who loves Troll 2? (2)")
    expect(app.cell("Age", 1)).to_have_value("22")


FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"
BLOCKED = """for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


@pytest.mark.parametrize(
    ("host", "refusal"), [("app", FULL), ("site", BLOCKED)], ids=["full", "blocked"]
)
def test_a_browser_that_will_not_store_the_table_says_so_and_works_on(visit, refusal):
    app = visit(prepare=lambda page: page.add_init_script(refusal)).ready()
    edit(app)
    app.says("would not store your latest changes")


@pytest.mark.both_hosts
def test_an_idle_tab_overwrites_no_progress_and_a_login_to_moodle_clears_none(visit):
    idle = visit("learn").ready()
    idle.go(1)
    idle.has_stored("idea/job/0", "progress")
    busy = visit("practice", context=idle.page.context).ready()
    busy.stage.get_by_label("Your answer").fill("999")
    busy.keys("Enter")
    busy.says("Start: 0 of 1")
    busy.open("Learn")
    busy.at(1)
    busy.go(6)
    busy.stage.locator(".options button").first.click()
    busy.go(12)
    idle.says("✓ One tree")
    idle.at(1)
    busy.page.close()
    idle.page.evaluate("localStorage.clear()")
    idle.page.reload()
    idle.at(12)
    idle.go(6)
    expect(idle.stage.locator(".options button").first).to_have_attribute("aria-pressed", "true")
    idle.open("Practice")
    idle.says("Start: 0 of 1")


def test_a_link_restores_the_lesson_for_someone_else_and_a_bad_one_changes_nothing(app, visit):
    edit(app)
    app.open("Why it works")
    app.click("Split")
    app.stage.get_by_role("button", name="Use").first.click()
    expect(app.stage.locator(".drawing")).to_contain_text("✎")
    heading = app.heading.inner_text()
    app.click("Share")
    expect(app.page.get_by_alt_text("QR code")).to_be_visible()
    friend = visit("#" + app.page.locator("pre").inner_text().split("/#")[1])
    expect(friend.page).to_have_url(f"{app.url}/why")
    expect(friend.heading).to_have_text(heading)
    expect(friend.stage.locator(".drawing")).to_contain_text("✎")
    friend.page.goto(f"{app.url}/why#lesson=eNqr")
    friend.says("Your own work is unchanged")
    expect(friend.cell("Age", 3)).to_have_value("50")


def test_forgetting_reaches_a_tab_that_was_away_and_spares_later_work(app, visit):
    app.type("Age", 1, "77")
    expect(app.stage).to_contain_text("77")
    slow, other = (visit(context=app.page.context).begin() for _ in range(2))
    app.page.goto("about:blank")
    slow.page.route("**/session/sync", lambda route: route.abort())
    other.manage("Forget everything…")
    other.click("Forget everything")
    expect(other.cell("Age", 1)).to_have_value("12")
    expect(other.page.get_by_role("dialog")).to_be_hidden()
    other.begin().type("Age", 2, "88")
    expect(other.stage).to_contain_text("88")
    slow.page.unroute("**/session/sync")
    expect(slow.cell("Age", 1)).to_have_value("12")
    app.page.go_back()
    expect(app.cell("Age", 2)).to_have_value("88")
    expect(app.cell("Age", 1)).to_have_value("12")
    expect(app.editor.get_by_role("button", name="Undo")).to_be_disabled()
