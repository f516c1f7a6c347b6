import io
import os
import subprocess
import sys
import time
from pathlib import Path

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
    expected = gbviz.fit(
        gbviz.read_table(TROLL_2), "Loves Troll 2", n_trees=3, decimals=2
    ).to_frame()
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


def test_a_dash_reads_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x,y\n1,a\n2,b\n")))
    assert main(["trace", "-", "--n-trees", "1"]) == 0
    assert capsys.readouterr().out.count("\n") == 5


def test_help_prints_on_a_windows_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    console.flush()
    assert b"XGBoost's lambda" in console.buffer.getvalue()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has a full disk to hand.")
def test_a_full_disk_gets_a_message():
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "gbviz", "trace", TROLL_2, "--target", "Loves Troll 2"]
        result = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.stderr == "gbviz: Cannot write the trace: No space left on device.\n"
    assert result.returncode == 2


def test_ctrl_c_while_loading_is_quiet():
    script = (
        "import signal, sys; from gbviz.cli import main; "
        "sys.addaudithook(lambda event, about: event == 'import' and about[0] == 'numpy' "
        "and signal.raise_signal(signal.SIGINT)); main(['--help'])"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_a_loss_with_no_file_sets_a_regression_example(tmp_path):
    assert main(["worksheet", "--loss", "huber", "-n", "1", "-o", str(tmp_path / "w.html")]) == 0
    assert "Huber" in "".join(path.read_text("utf-8") for path in tmp_path.iterdir())
