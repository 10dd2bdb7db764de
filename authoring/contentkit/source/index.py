"""The index: every definition, reference, asset and text, found by one walk over data and schema.

It goes by the schemas' `x-` annotations alone and knows no field names. It takes whatever is
sound from a document that breaks its schema.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from contentkit.source.document import Document, Site
from contentkit.source.schemas import Shape, shape_of


@dataclass(eq=False)
class Definition:
    """`id` is None where it is missing or faulty. `parent` is the definition it is nested in."""

    kind: str
    data: dict[str, Any]
    site: Site
    parent: Definition | None
    id: str | None = None
    id_site: Site | None = None

    def sound(self, key: str, default: Any = None) -> Any:
        """The value of a key, unless it is absent or has already been reported."""
        return default if self.site.child(key).faulty else self.data.get(key, default)

    def whole(self, *keys: str) -> bool:
        """Whether nothing at or below these keys has been reported."""
        path = self.site.child(*keys).path
        return not any(each[: len(path)] == path for each in self.site.document.faulty)


@dataclass(frozen=True)
class Reference:
    kind: str
    id: str
    site: Site
    owner: Definition


@dataclass(frozen=True)
class AssetUse:
    """`pair` gives the keys, beside this one, that a path with no extension fills."""

    type: str
    written: str
    site: Site
    token: bool
    pair: dict[str, str]


@dataclass
class Index:
    definitions: list[Definition] = field(default_factory=list)
    by_id: dict[str, list[Definition]] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    assets: list[AssetUse] = field(default_factory=list)
    texts: list[tuple[str, Site]] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Definition]:
        return [each for each in self.definitions if each.kind == kind]

    def find(self, kind: str, id: str | None) -> Definition | None:
        return next((each for each in self.by_id.get(id or "", ()) if each.kind == kind), None)


def build_index(documents: Iterable[Document]) -> Index:
    index = Index()
    for document in documents:
        root = Definition(document.kind, document.data, Site(document), None)
        index.definitions.append(root)
        _walk_mapping(index, document.data, shape_of(document.schema), root.site, root)
    return index


def _walk_mapping(
    index: Index, data: dict[str, Any], shape: Shape, site: Site, owner: Definition
) -> None:
    for key, value in data.items():
        _walk(index, value, shape.child(key), site.child(key), owner, data)


def _walk(
    index: Index, value: Any, shape: Shape, site: Site, owner: Definition, siblings: Iterable[Any]
) -> None:
    notes = shape.annotations
    if isinstance(value, dict):
        if "x-kind" in notes:
            owner = Definition(notes["x-kind"], value, site, owner)
            index.definitions.append(owner)
        _walk_mapping(index, value, shape, site, owner)
    elif isinstance(value, list):
        for number, each in enumerate(value):
            _walk(index, each, shape.child(number), site.child(number), owner, ())
    elif not isinstance(value, str) or not notes or site.faulty:
        return
    elif "x-id" in notes:
        owner.id, owner.id_site = value, site
        index.by_id.setdefault(value, []).append(owner)
    elif "x-ref" in notes:
        index.references.append(Reference(notes["x-ref"], value, site, owner))
    elif "x-asset" in notes:
        stated = set(siblings) - {site.path[-1]}
        pair = {key: suffix for key, suffix in notes.get("x-pair", {}).items() if key not in stated}
        index.assets.append(AssetUse(notes["x-asset"], value, site, "x-token" in notes, pair))
    elif "x-text" in notes:
        index.texts.append((value, site))
