"""Tile maps are whole, and the menus lead into the game."""

from collections.abc import Iterator
from typing import Any

from contentkit.diagnostics.phrases import counted
from contentkit.diagnostics.record import Diagnostic, fault
from contentkit.source.index import Definition
from contentkit.source.project import Project
from contentkit_runtime.model.screens import read_screens, route_to, start_screen
from contentkit_runtime.settings import Settings


def check_screens(project: Project) -> Iterator[Diagnostic]:
    if project.game:
        yield from _check_way_in(project, project.game)
    for screen in project.index.of_kind("screen"):
        if "tileMap" in screen.data and screen.whole("tileMap"):
            yield from _check_tile_map(screen)


def _check_tile_map(menu: Definition) -> Iterator[Diagnostic]:
    tiles, grid = menu.data["tileMap"]["tiles"], menu.data["tileMap"]["grid"]
    lengths = [len(row) for row in grid]
    usual = max(lengths, key=lengths.count)
    known = {" ", *tiles}
    for number, row in enumerate(grid):
        site = menu.site.child("tileMap", "grid", number)
        if len(row) != usual:
            message = f"This row has {counted(len(row), 'tile')}, but the others have {usual}"
            yield fault("schema", site.location, message, "Make all rows the same length.")
        for key in sorted(set(row) - known):
            known.add(key)
            help = f"Add it under `tiles`, or use one of: {' '.join(tiles)}"
            yield fault("unknown-reference", site.location, f"No tile has the key `{key}`", help)


def _check_way_in(project: Project, game: Definition) -> Iterator[Diagnostic]:
    index = project.index
    screens = index.of_kind("screen")
    links = [each for each in index.references if each.kind == "screen"]
    sound = (
        all(kind != "screen" for kind, _ in project.unread)
        and all(each.whole() and len(index.by_id[str(each.id)]) == 1 for each in screens)
        and all(index.find("screen", each.id) for each in links)
        and game.whole("start")
    )
    if not sound or not index.of_kind("place"):
        return
    data: dict[str, Any] = {"title": ""} | {k: v for k, v in game.data.items() if k == "start"}
    settings = Settings.from_data({})
    built = read_screens([each.data for each in screens], data, settings)
    start = start_screen(data, built, settings)
    if route_to(start, built, "new-game", "continue") is None and (
        first := index.find("screen", start.id)
    ):
        message = f"The game opens on `{start.id}`, and no choice leads from there to the map"
        help = "Add an item or a button with `action: new-game`."
        yield fault("unreachable", first.site.location, message, help)
