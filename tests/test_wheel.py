import subprocess
import sys
import zipfile

from benchmarks.harness import ROOT


def test_the_wheel_holds_every_file_that_the_app_needs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    needed = [
        f"{prefix}{path.relative_to(ROOT).as_posix()}"
        for folder, prefix in [("gbviz", ""), ("pages", "gbviz/"), (".streamlit", "gbviz/")]
        for path in (ROOT / folder).rglob("*.*")
        if path.suffix != ".pyc"
    ]
    assert len(needed) > 100 and set(needed) <= packed
