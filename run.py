"""`python run.py` starts gbviz, and `python run.py test` runs its tests.

Either first installs what it needs into `.venv`. Other arguments go to `gbviz` or to pytest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Runs pip only when the lists of dependencies have changed, or the checkout has moved."""
    lists = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    digest = hashlib.sha256(b"".join([*lists, bytes(ROOT), extras.encode()])).hexdigest()
    stamp = ROOT / ".venv" / f"installed-{digest[:12]}"
    if stamp.exists():
        return
    print("Installing gbviz into .venv. This takes a minute, the first time only.", file=sys.stderr)
    venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", f"{ROOT}{extras}"]):
        sys.exit("The install failed; pip's message is above.")
    stamp.touch()


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gbviz needs Python 3.11 or later.")
    is_test = arguments[:1] == ["test"]
    install(f"[{arguments[0]}]" if arguments[:1] in (["test"], ["site"]) else "")
    command = ["pytest", "-n", "2", *arguments[1:]] if is_test else ["gbviz", *arguments]
    if is_test:
        os.chdir(ROOT)
    if os.name == "nt":  # where exec would not wait for the program
        sys.exit(subprocess.call([PYTHON, "-m", *command]))
    os.execv(PYTHON, [str(PYTHON), "-m", *command])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:  # during the install
        sys.exit(130)
