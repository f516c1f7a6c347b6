"""Python for the browser, packed so that it starts quickly from any host.

Modules are compiled beforehand, which more than halves the start. Large files are compressed here,
and named plainly, because a host may neither compress WebAssembly nor know its type.
"""

import gzip
import io
import json
import re
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

from gbviz.hosts.static import parts
from gbviz.hosts.static.late_modules import BUNDLES
from gbviz.hosts.static.parts import Tell

Files = dict[str, bytes]

_UNUSED = re.compile(
    r"/tests/|\.(pyi|pxd|pyx|h|c|a|pc|ini)$|\.dist-info/|_tests\.|^numpy/(f2py|fft|testing)/"
    r"|^markupsafe/_speedups\."  # compiled for another platform: see parts.py
)
_UNUSED_IN_LIBRARY = re.compile(
    r"^(_pyrepl|dbm|multiprocessing|sqlite3|unittest|wsgiref|xmlrpc)/"
    r"|^(_pydatetime|_pydecimal|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools"
    r"|plistlib|poplib|pstats|pydoc|smtplib|trace)\.py"
)
# `gbviz/__init__.py` imports the package `explain`, so only its subfolders can be left out.
_NOT_FOR_THE_WORKER = re.compile(
    r"__pycache__|^gbviz/(\.|(api|explain/\w+|pages|web/client|hosts/streamlit|hosts/static/assets)/)"
)
_SHOWN_IN_THE_COURSE = "gbviz/lesson/learn/boosting_from_scratch.py"
_RUN_IN_PYODIDE = """
const pyodide = await (await import(process.argv[1])).loadPyodide();
pyodide.mountNodeFS("/job", process.cwd());
pyodide.runPython(process.argv[2]);
"""


def python_files(pyodide: Path, wheels: list[Path], tell: Tell) -> Files:
    """All that is the same for every site, by name, as assets/worker.js asks for it."""

    def pack(folder: Path) -> None:
        tell("Compiling Python's library and the wheels, the first time only…")
        packages = _compiled(pyodide, _without(_UNUSED, *wheels))
        library = _compiled(pyodide, _without(_UNUSED_IN_LIBRARY, pyodide / "python_stdlib.zip"))
        late = {
            name: _bundle(_take_out(modules, packages) | _take_out(modules, library))
            for name, modules in BUNDLES.items()
        }
        made = {
            "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
            "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
            "lock.json": _lock_without_packages(pyodide),
            "wasm.bin": _gzip((pyodide / "pyodide.asm.wasm").read_bytes()),
            "library.bin": _gzip(_zipped(library)),
            "packages.bin": _bundle(packages),
            **late,
        }
        for name, content in made.items():
            (folder / name).write_bytes(content)

    recipe = [_own_text("runtime.py"), _own_text("precompile.py"), BUNDLES]
    folder = parts.cached("python", [parts.PYODIDE, [w.name for w in wheels], recipe], pack)
    return {file.name: file.read_bytes() for file in sorted(folder.iterdir())}


def own_bundle(pyodide: Path) -> bytes:
    """gbviz itself."""
    package = Path(__file__).parents[2]
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*")}
    own = {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if path.is_file() and not _NOT_FOR_THE_WORKER.search(name)
    }
    return _bundle(_compiled(pyodide, own) | {_SHOWN_IN_THE_COURSE: own[_SHOWN_IN_THE_COURSE]})


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _without(unused: re.Pattern[str], *archives: Path) -> Files:
    held = (item for archive in archives for item in unzipped(archive.read_bytes()).items())
    return {name: content for name, content in held if not unused.search(name)}


def _take_out(modules: list[str], contents: Files) -> Files:
    starts = tuple(module.replace(".", "/") + end for module in modules for end in ("/", ".pyc"))
    return {name: contents.pop(name) for name in list(contents) if name.startswith(starts)}


def _zipped(contents: Files) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # with no date, so that builds agree
    return buffer.getvalue()


def _compiled(pyodide: Path, modules: Files) -> Files:
    call = "precompile('/job/source.zip', '/job/compiled.zip')"
    node = [parts.program("node"), "--input-type=module", "--eval", _RUN_IN_PYODIDE]
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "source.zip").write_bytes(_zipped(modules))
        arguments = [(pyodide / "pyodide.mjs").as_uri(), _own_text("precompile.py") + call]
        failure = "Node.js could not run Pyodide, which needs Node.js 18 or later."
        parts.run([*node, *arguments], failure, Path(scratch))
        return unzipped((Path(scratch) / "compiled.zip").read_bytes())


def _bundle(contents: Files) -> bytes:
    """A line of names and sizes, then the files. A zip file would take Python a second to unpack."""
    listing = json.dumps([[name, len(content)] for name, content in contents.items()])
    return _gzip(b"".join([listing.encode(), b"\n", *contents.values()]))


def _lock_without_packages(pyodide: Path) -> bytes:
    """Pyodide's list of packages, emptied so that it never tries to fetch one."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return json.dumps(lock | {"packages": {}}).encode()


def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, 9, mtime=0)


def _own_text(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")
