"""Writing a page to disk without losing what is there."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from gbviz.errors import InputError


def save_pages(pages: dict[Path, str]) -> None:
    """Each replaces only another web page, and only once it has been written in full."""
    path = Path()
    try:
        for path in pages:
            if _holds_something_else(path):
                raise InputError(f"{path} exists and is not a web page. Write to another file.")
        for path, html in pages.items():
            _write(path, html.encode())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _holds_something_else(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(100).removeprefix(b"\xef\xbb\xbf").strip().lower()
    return bool(start) and not start.startswith((b"<!doctype html", b"<html"))


def _write(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # such as /dev/stdout
        path.write_bytes(content)
        return
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".gbviz-{secrets.token_hex(4)}")
    try:
        draft.write_bytes(content)
        draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()
