"""Writes a new project whole or not at all, and never over a file that exists."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from contentkit.errors import CannotRunError
from contentkit.source.files import GAME_FILE
from contentkit.source.names import game_name
from contentkit.source.yaml_writing import block_value


def new_game_file(title: str) -> str:
    return (
        "format: 1\n"
        f"title: {block_value(title)}\n"
        f"{name_line(title)}  # names the save folder, so a new title keeps players' saves\n"
    )


def name_line(title: str) -> str:
    return f"name: {block_value(game_name(title))}"


def folder_title(folder: Path) -> str:
    words = re.sub("[-_]+", " ", folder.resolve().name).strip()
    return words.title() if words.islower() else words or "Untitled"


def create_project(folder: Path, files: Mapping[str, bytes | Path]) -> None:
    """`files` gives each name its bytes, or the file to copy."""
    for name in (GAME_FILE, *files):
        if os.path.lexists(folder / name):
            raise CannotRunError(f"{folder / name} already exists. Choose another folder.")
    made: list[Path] = []
    try:
        # game.yaml comes last, so that a folder is not a project until it is whole.
        for name in sorted(files, key=lambda each: each == GAME_FILE):
            path, content = folder / name, files[name]
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with path.open("xb") as file:
                made.append(path)
                file.write(content if isinstance(content, bytes) else content.read_bytes())
    except BaseException as error:
        for path in reversed(made):
            with contextlib.suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if not isinstance(error, OSError):
            raise
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        raise CannotRunError(f"The project cannot be written to {folder} ({cause}).") from None
