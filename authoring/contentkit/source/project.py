"""Loads a whole project: its documents, their index, and the files that they name."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from contentkit.diagnostics.record import Diagnostic, Location, fault
from contentkit.source.assets import DEFAULT_TOKEN_FOLDER, Asset, resolve_assets
from contentkit.source.document import Document, Site
from contentkit.source.files import GAME_FILE, walk
from contentkit.source.index import Definition, Index, build_index
from contentkit.source.paths import Finder
from contentkit.source.reading import Kind, Reading, read_file

FOLDERS = {
    "places": Kind("place"),
    "interactions": Kind("interaction"),
    "levels": Kind("level", ("shooter", "golf", "course", "enemy", "pickup")),
    "screens": Kind("screen", ("menu", "info-box")),
}
DEFINITION_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Project:
    """`game` is None if game.yaml cannot be read. `diagnostics` are the faults of single files."""

    root: Path
    documents: list[Document]
    diagnostics: list[Diagnostic]
    unread: list[tuple[str, set[str]]]
    index: Index
    game: Definition | None
    finder: Finder
    assets: list[Asset]


def load_project(root: Path) -> Project:
    reading = Reading()
    _read_game(root, reading)
    folders = sorted(each for each in root.iterdir() if each.is_dir())
    for name, kind in FOLDERS.items():
        # A folder named Places is found on Windows and macOS, so it must be on Linux too.
        for folder in (each for each in folders if each.name.lower() == name):
            for path in walk(root, folder):
                if path.suffix.lower() in DEFINITION_SUFFIXES or path.is_dir():
                    read_file(root, path, kind, reading)
    index = build_index(reading.documents)
    game = next(iter(index.of_kind("game")), None)
    finder = Finder(root)
    token_folder = _token_folder(game)
    # With no folder to look in, a token cannot be judged.
    uses = [use for use in index.assets if token_folder is not None or not use.token]
    assets = list(resolve_assets(uses, finder, token_folder or DEFAULT_TOKEN_FOLDER))
    return Project(
        root, reading.documents, reading.diagnostics, reading.unread, index, game, finder, assets
    )


def _read_game(root: Path, reading: Reading) -> None:
    read_file(root, root / GAME_FILE, Kind("game"), reading)
    if not reading.documents and not reading.unread:
        help = "Write `format: 1` and, on the next line, `title:` and the game's title."
        reading.diagnostics.append(fault("schema", Location(GAME_FILE), "This file is empty", help))
    elif len(reading.documents) > 1:
        where = Site(reading.documents[1]).location
        help = "Remove the line of --- above. Definitions go in folders such as places/."
        reading.diagnostics[:] = [each for each in reading.diagnostics if each.location < where]
        reading.diagnostics.append(fault("schema", where, "This is a second document", help))
        del reading.documents[1:]


def _token_folder(game: Definition | None) -> str | None:
    info_box = game.data.get("infoBox", {}) if game else None
    folder = info_box.get("folder", DEFAULT_TOKEN_FOLDER) if isinstance(info_box, dict) else None
    return folder if isinstance(folder, str) and folder else None
