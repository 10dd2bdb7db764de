"""Finds a project and the files in it, the same way on every system."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from contentkit.errors import CannotRunError
from contentkit_runtime.pack import MANIFEST

GAME_FILE = "game.yaml"
_CLUTTER = frozenset({"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "node_modules"})


def find_root(given: Path | None) -> Path:
    """The folder given, else the nearest one upward with a game.yaml, else ./content."""
    if given is None:
        here = Path.cwd()
        for folder in (here, *here.parents, here / "content"):
            if (folder / GAME_FILE).is_file():
                return folder
        raise CannotRunError(
            f"There is no {GAME_FILE} in this folder, above it or in ./content. "
            "Name a project's folder, or make one with `content init DIR`."
        )
    root = given.parent if given.name == GAME_FILE and given.is_file() else given
    if not root.exists():
        raise CannotRunError(f"{given} does not exist.")
    if not (root / GAME_FILE).is_file():
        raise CannotRunError(f"{given} is not a project: it is not a folder with a {GAME_FILE}.")
    return root


def is_pack(path: Path) -> bool:
    """Whether `path` is meant as a pack, even one that has lost its manifest."""
    if path.is_file():
        return path.name == MANIFEST
    return not (path / GAME_FILE).exists() and any([*path.glob(MANIFEST), *path.glob("font-*")])


def is_clutter(name: str) -> bool:
    """Hidden files, editors' back-ups, and what file managers leave behind."""
    return name.startswith((".", "~$")) or name.endswith(("~", "#")) or name.lower() in _CLUTTER


def project_name(root: Path, path: Path) -> str:
    """A file's name in messages and packs: from the root, with `/`, in NFC."""
    return unicodedata.normalize("NFC", path.relative_to(root).as_posix())


def is_inside(root: Path, path: Path) -> bool:
    # Path.resolve would raise on a loop of links.
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def walk(
    root: Path,
    folder: Path,
    skip: Callable[[Path], bool] = lambda _: False,
    above: frozenset[str] = frozenset(),
) -> Iterator[Path]:
    """Every file below `folder`, in order. A folder that cannot be entered is yielded itself."""
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        entries = list(folder.iterdir()) if is_inside(root, folder) else None
    except OSError:
        entries = None
    if entries is None:
        yield folder
        return
    for path in sorted(entries, key=lambda each: unicodedata.normalize("NFC", each.name)):
        if is_clutter(path.name):
            continue
        if not path.is_dir():
            yield path
        elif not skip(path):
            yield from walk(root, path, skip, above | {real})
