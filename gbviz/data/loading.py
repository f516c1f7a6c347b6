"""A file's bytes, from a path or an open file."""

import itertools
import os
from pathlib import Path
from typing import IO

from gbviz.errors import InputError
from gbviz.limits import MAX_SAMPLED_BYTES

File = str | os.PathLike[str] | IO[bytes] | IO[str]


def load(file: File) -> bytes:
    """Of a file past the limits, just enough to tell that it is. Text comes as UTF-8."""
    try:
        if isinstance(file, str | os.PathLike):
            with Path(file).expanduser().open("rb") as opened:
                return load(opened)
        chunks = (file.read(2**20) for _ in range(MAX_SAMPLED_BYTES // 2**20 + 1))
        return b"".join(
            chunk.encode() if isinstance(chunk, str) else chunk
            for chunk in itertools.takewhile(bool, chunks)
        )
    except OSError as error:
        raise InputError(f"Cannot open {error.filename or 'the file'}: {error.strerror}.") from None
