"""The built-in schemas, and the shape of each: what a walk over data needs to know of it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

# A name that resolves nowhere. References are only ever looked up among the schemas given.
BASE_URI = "https://contentkit.invalid/schemas/"


@dataclass(eq=False)
class Shape:
    """A schema with its references followed. An empty one allows anything."""

    types: frozenset[str] = frozenset()
    properties: dict[str, Shape] = field(default_factory=dict)
    closed: bool = False
    others: Shape | None = None
    prefix_items: list[Shape] = field(default_factory=list)
    items: Shape | None = None
    description: str = ""
    annotations: dict[str, Any] = field(default_factory=dict)

    def child(self, key: str | int) -> Shape:
        if isinstance(key, str):
            return self.properties.get(key) or self.others or ANYTHING
        return self.prefix_items[key] if key < len(self.prefix_items) else self.items or ANYTHING


ANYTHING = Shape()


@cache
def schema_documents() -> dict[str, Any]:
    """Every schema, by file name."""
    files = resources.files("contentkit.schemas").iterdir()
    return {
        each.name: json.loads(each.read_bytes()) for each in files if each.name.endswith(".json")
    }


@cache
def shape_of(name: str) -> Shape:
    return _shape(name, schema_documents()[name], {})


def _shape(file: str, schema: Mapping[str, Any], made: dict[int, Shape]) -> Shape:
    if id(schema) in made:
        return made[id(schema)]
    shape = made[id(schema)] = Shape()
    # The nearest schema comes last, so that its description and annotations win.
    for origin, part in reversed(list(_referenced(file, schema))):
        if types := part.get("type"):
            shape.types = frozenset([types] if isinstance(types, str) else types)
        for key, child in part.get("properties", {}).items():
            shape.properties[key] = _shape(origin, child, made)
        others = part.get("additionalProperties")
        shape.closed |= others is False
        if isinstance(others, dict):
            shape.others = _shape(origin, others, made)
        if "prefixItems" in part:
            shape.prefix_items = [_shape(origin, child, made) for child in part["prefixItems"]]
        if "items" in part:
            shape.items = _shape(origin, part["items"], made)
        shape.description = part.get("description", shape.description)
        shape.annotations |= {key: value for key, value in part.items() if key.startswith("x-")}
    return shape


def _referenced(file: str, schema: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """A schema and those that its `$ref` leads through, each with its file."""
    yield file, schema
    if "$ref" in schema:
        name, _, pointer = schema["$ref"].partition("#")
        target = schema_documents()[name or file]
        for step in pointer.split("/")[1:]:
            target = target[step]
        yield from _referenced(name or file, target)
