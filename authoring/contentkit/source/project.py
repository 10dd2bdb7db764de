"""Loads a whole project: its documents, their index, and the files that they name."""

from __future__ import annotations

import contextlib
import gc
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from contentkit.diagnostics.record import Diagnostic, Location, fault
from contentkit.source.assets import DEFAULT_TOKEN_FOLDER, Asset, resolve_assets
from contentkit.source.document import Document, Site
from contentkit.source.files import GAME_FILE, Entry
from contentkit.source.finding import Search
from contentkit.source.index import Definition, Index, build_index
from contentkit.source.kinds import FOLDERS, Kind
from contentkit.source.own_schemas import OwnSchemas, kind_name
from contentkit.source.paths import Finder
from contentkit.source.reading import Reading, read_file

__all__ = ["FOLDERS", "Project", "load_project", "uncollected"]
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Project:
    """`game` is None if game.yaml cannot be read. `diagnostics` are the faults of single files.

    `kinds` are the team's own, by name, but for those whose schemas are broken.
    """

    root: Path
    documents: list[Document]
    diagnostics: list[Diagnostic]
    unread: list[tuple[str, set[str]]]
    index: Index
    game: Definition | None
    finder: Finder
    assets: list[Asset]
    kinds: dict[str, Kind]
    readings: dict[str, Reading]
    _worked_out: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def files(self) -> dict[str, bytes]:
        """The bytes of game.yaml and of each definition file, as they were read."""
        return {name: each.data for name, each in self.readings.items() if each.data is not None}

    def once(self, work: Callable[[Project], _Result]) -> _Result:
        """What several checks need is worked out for the first, and kept."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        return cast(_Result, self._worked_out[work])


@contextlib.contextmanager
def uncollected() -> Iterator[None]:
    """Python would search all the data for garbage, again and again, as it grows."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if not gc.get_freeze_count():
                # This counts the new data as old, which spares it one more search.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


@uncollected()
def load_project(
    root: Path, unsaved: Mapping[str, bytes | None] | None = None, previous: Project | None = None
) -> Project:
    """`unsaved` lays bytes over definition files, by name, or None for one that is deleted.

    A file with the bytes that it had in `previous` keeps its documents.
    """
    finder, overlay, earlier = Finder(root), unsaved or {}, previous.readings if previous else {}
    readings: dict[str, Reading] = {}
    diagnostics: list[Diagnostic] = []
    unread: list[tuple[str, set[str]]] = []

    def read(entry: Entry, kind: Kind) -> Reading:
        name = entry.name
        readings[name] = read_file(root, entry, kind, overlay.get(name), earlier.get(name))
        return readings[name]

    settings = read(Entry(GAME_FILE, str(root / GAME_FILE)), Kind("game")).documents
    schemas = OwnSchemas(finder, diagnostics)
    own = _own_kinds(settings[0], schemas, unread) if settings else {}
    folded: dict[str, Entry] = {}
    search = Search(finder, overlay, diagnostics)
    for entry, kind in search.files(own, schemas.files):
        if (twin := folded.setdefault(entry.name.casefold(), entry)) is not entry:
            diagnostics.append(_twins(entry, twin))
            unread.append((kind.name, set()))
        elif kind.schema or not kind.patterns:
            read(entry, kind)
    unread += [(name, set()) for name in search.lost]
    documents: list[Document] = []
    for reading in readings.values():
        documents += reading.documents
        diagnostics += reading.diagnostics
        if reading.unread_ids is not None:
            unread.append((reading.kind.name, reading.unread_ids))
    index = build_index(documents)
    game = next(iter(index.of_kind("game")), None)
    token_folder = _token_folder(game)
    # With no folder to look in, a token cannot be judged.
    uses = [use for use in index.assets if token_folder is not None or not use.token]
    assets = list(resolve_assets(uses, finder, token_folder or DEFAULT_TOKEN_FOLDER))
    # A reference that only repeats a faulty id is mended along with that id.
    if echoes := {at.location for id, at in index.faulty_references if id in index.faulty_ids}:
        diagnostics = [each for each in diagnostics if each.location not in echoes]
    kinds = {kind.name: kind for kind in own if kind.schema}
    return Project(
        root, documents, diagnostics, unread, index, game, finder, assets, kinds, readings
    )


def _twins(entry: Entry, twin: Entry) -> Diagnostic:
    message = f"Windows or macOS could not tell this file from {twin.name}, and would lose one"
    return fault(
        "ambiguous-asset", Location(entry.name), message, "Rename or remove one of the two."
    )


def _own_kinds(
    settings: Document, schemas: OwnSchemas, unread: list[tuple[str, set[str]]]
) -> dict[Kind, Site]:
    """Each with its `files` in game.yaml. One with no `schema` has files that cannot be judged."""
    site, game = Site(settings, ("kinds",)), Definition("game", settings.data, Site(settings), None)
    stated = game.sound("kinds", {})
    sound = [name for name in stated if game.whole("kinds", name)]
    loaded = schemas.load({name: site.child(name, "schema") for name in sound}, stated)
    unread += [(kind_name(name), set()) for name in stated if name not in loaded]
    kinds = {}
    for name in sound:
        files = stated[name]["files"]
        patterns = tuple(files) if isinstance(files, list) else (files,)
        kinds[Kind(kind_name(name), None, loaded.get(name), patterns)] = site.child(name, "files")
    return kinds


def _token_folder(game: Definition | None) -> str | None:
    info_box = game.data.get("infoBox", {}) if game else None
    folder = info_box.get("folder", DEFAULT_TOKEN_FOLDER) if isinstance(info_box, dict) else None
    return folder if isinstance(folder, str) and folder else None
