import io
import os
import sys
import time

import pandas as pd
import pytest

import gbviz
from benchmarks.harness import ROOT, serving
from gbviz.cli import main

TROLL_2 = str(ROOT / "gbviz/data/examples/troll2.csv")


def test_trace_prints_the_frame(capsys):
    assert (
        main(["trace", TROLL_2, "--target", "Loves Troll 2", "--n-trees", "3", "--decimals", "2"])
        == 0
    )
    printed = capsys.readouterr()
    expected = gbviz.fit(gbviz.read_table(TROLL_2), n_trees=3, decimals=2).to_frame()
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(printed.out)), expected)
    assert printed.err == ""


def test_guesses_and_omissions_go_to_standard_error(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("id;x;ok\n1;1,5;Oui\n2;2,5;Non\n3;3,5;\n")
    assert main(["trace", str(tmp_path / "t.csv")]) == 0
    err = capsys.readouterr().err
    assert "“id” (identifies rows)" in err and "1 row with no “ok”" in err and "Oui" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trace", "nowhere.csv"], "Cannot open nowhere.csv"),
        (["nowhere.csv"], "Cannot open nowhere.csv"),
        (["--target", "Nope", "--no-browser"], "no column “Nope”"),
        (["trace", TROLL_2, "--target", "Loves Troll"], "Did you mean “Loves Troll 2”?"),
        (["trace", TROLL_2, "--n-trees", "9999"], "from 1 to 500"),
        (["trace", TROLL_2, "--positive", "Maybe"], "“Maybe” is not in"),
        (["--port", "70000"], "port must be"),
    ],
)
def test_bad_input_exits_with_a_message(capsys, arguments, message):
    assert main(arguments) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="The stand-in browser is a shell script.")
def test_the_command_opens_a_browser_on_the_app(tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serving([sys.executable, "-m", "gbviz", "--port"]) as server:
        deadline = time.monotonic() + 60
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text().strip() == f"{server.url}/"
