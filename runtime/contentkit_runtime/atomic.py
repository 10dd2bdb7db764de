"""Writes a file so that it is wholly old or wholly new, whatever interrupts."""

import contextlib
import os
import secrets
from pathlib import Path

PARTIAL_NAME = r"\..+\.[0-9a-f]{8}\.partial"


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            # Without this, a power cut can leave the new name on a file of zeros.
            os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise
