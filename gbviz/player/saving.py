"""Writing a handout to disk without losing what is there."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gbviz.errors import InputError


def save_pages(pages: dict[Path, str]) -> None:
    """Each replaces only another web page, and only once it has been written in full."""
    contents = {path: html.encode() for path, html in pages.items()}
    save_files(contents, "a web page", _is_web_page)


def save_files(contents: dict[Path, bytes], kind: str, is_of_kind: Callable[[bytes], bool]) -> None:
    """Each replaces only a file of its own `kind`, which is told from how that starts."""
    path = Path()
    try:
        for path in contents:
            if (start := _start_of(path)) and not is_of_kind(start):
                raise InputError(f"{path} exists and is not {kind}. Write to another file.")
        for path, content in contents.items():
            _write(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _is_web_page(start: bytes) -> bool:
    return start.lower().startswith((b"<!doctype html", b"<html"))


def _start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(100).removeprefix(b"\xef\xbb\xbf").strip()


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
