"""Puts a pack in its folder so that, at every moment, the folder holds one whole pack.

Files are named by their hash, so new ones never replace those of the old manifest. The manifest
is swapped in last. Only files with such names are ever deleted.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from contentkit.errors import CannotRunError
from contentkit_runtime.atomic import PARTIAL_NAME, write_atomically
from contentkit_runtime.pack import MANIFEST

_HASHED_NAME = r"(page|sound|font)-[0-9a-f]{16}\.[a-z0-9]+"
_LOCK = ".contentkit.lock"


def hashed_name(role: str, data: bytes, suffix: str) -> str:
    return f"{role}-{hashlib.sha256(data).hexdigest()[:16]}{suffix}"


def publish(folder: Path, manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    try:
        _refuse_foreign_manifest(folder / MANIFEST)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK):
            for name, data in files.items():
                if not (folder / name).is_file() or (folder / name).read_bytes() != data:
                    write_atomically(folder / name, data)
            text = json.dumps(manifest, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
            write_atomically(folder / MANIFEST, text.encode() + b"\n")
            for path in folder.iterdir():
                if path.name not in files and re.fullmatch(
                    f"{_HASHED_NAME}|{PARTIAL_NAME}", path.name
                ):
                    # Windows cannot delete what a running game holds open. The next build will.
                    with contextlib.suppress(OSError):
                        path.unlink()
    except OSError as error:
        raise CannotRunError(f"The pack cannot be written to {folder}: {error.strerror}.") from None


def _refuse_foreign_manifest(path: Path) -> None:
    """Web apps and browser extensions have a manifest.json too. One that is not JSON is damaged."""
    try:
        data = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return
    if not isinstance(data, dict) or not {"format", "files"} <= data.keys():
        raise CannotRunError(f"{path} is not a contentkit manifest. Build into another folder.")
