import asyncio

from benchmarks import classroom
from benchmarks.harness import gbviz_command, serving


def test_learners_on_one_server_each_see_only_their_own_table(monkeypatch):
    monkeypatch.setattr(classroom, "EDIT_SECONDS", 0.2)
    with serving(gbviz_command()) as server:
        tally, _ = asyncio.run(classroom.lecture(server, size=4, seconds=4, has_hog=False))
    assert tally.edits and (tally.errors, tally.leaks) == (0, 0)
