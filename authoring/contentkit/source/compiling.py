"""Turns a project without errors into the plain data that a manifest holds."""

from __future__ import annotations

import copy
from typing import Any

from contentkit.source.document import Site
from contentkit.source.names import game_name
from contentkit.source.project import Project
from contentkit_runtime.settings import with_defaults

COMPILED_KINDS = ("place", "interaction", "screen", "course", "level", "enemy", "pickup")


def compile_project(project: Project) -> tuple[dict[str, Any], dict[str, list[Any]]]:
    """The game with its defaults, and the definitions by kind, naming assets by real paths."""
    copies = {document: copy.deepcopy(document.data) for document in project.documents}

    def value_at(site: Site) -> Any:
        value = copies[site.document]
        for step in site.path:
            value = value[step]
        return value

    for asset in project.assets:
        if asset.target:
            document, (*holder, key) = asset.target
            value_at(Site(document, tuple(holder)))[key] = asset.token or asset.found.name
    definitions: dict[str, list[Any]] = {kind: [] for kind in COMPILED_KINDS}
    for definition in project.index.definitions:
        if definition.kind in definitions:
            data = value_at(definition.site)
            definitions[definition.kind].append(data)
            if definition.parent:
                data[definition.parent.kind] = definition.parent.id
    for place in definitions["place"]:
        place.pop("interactions", None)
    assert project.game is not None
    game = value_at(project.game.site)
    return with_defaults({"name": game_name(game["title"])} | game), definitions
