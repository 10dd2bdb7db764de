"""Turns a project's definitions into the plain data that a manifest holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from contentkit.source.document import DataPath, Document, Site
from contentkit.source.index import Definition
from contentkit.source.kinds import COMPILED_KINDS
from contentkit.source.names import game_name
from contentkit.source.project import Project
from contentkit_runtime.settings import with_defaults


def compile_project(
    project: Project, texts: Mapping[Site, str] | None = None
) -> tuple[dict[str, Any], dict[str, list[Any]]]:
    """Of a project without errors: the game with its defaults, and the definitions by kind.

    `texts` take the places of the values at their sites.
    """
    assert project.game is not None
    chosen = [each for kind in COMPILED_KINDS for each in project.index.of_kind(kind)]
    # What is nested in one of a team's own definitions stays there.
    chosen += (d for kind in project.kinds for d in project.index.of_kind(kind) if not d.parent)
    compiled = compile_definitions(project, [project.game, *chosen], texts)
    definitions: dict[str, list[Any]] = {kind: [] for kind in (*COMPILED_KINDS, *project.kinds)}
    for each in chosen:
        definitions[each.kind].append(compiled[each])
    return full_game(compiled[project.game]), definitions


def full_game(game: dict[str, Any]) -> dict[str, Any]:
    return with_defaults({"name": game_name(game["title"])} | game)


def compile_definitions(
    project: Project, definitions: Iterable[Definition], texts: Mapping[Site, str] | None = None
) -> dict[Definition, dict[str, Any]]:
    """Each one's data, naming assets by their real paths. What is unchanged is not copied."""
    patched: dict[Document, Any] = {}
    copies: set[int] = set()
    names = {each.target: each.token or each.found.name for each in project.assets if each.target}
    for (document, path), value in {**names, **(texts or {})}.items():
        patched[document] = _with(patched.get(document, document.data), path, value, copies)
    compiled = {}
    for definition in definitions:
        document, path = definition.site
        data = patched.get(document, document.data)
        for step in path:
            data = data[step]
        compiled[definition] = data = dict(data)
        if definition.parent:
            data[definition.parent.kind] = definition.parent.id
        if definition.kind == "place":
            data.pop("interactions", None)
    return compiled


def _with(data: Any, path: DataPath, value: str, copies: set[int]) -> Any:
    if id(data) not in copies:
        data = data.copy()
        copies.add(id(data))
    data[path[0]] = _with(data[path[0]], path[1:], value, copies) if path[1:] else value
    return data
