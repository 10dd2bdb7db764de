"""Builds a document's data from its nodes, guided by its schema, and reports faulty keys."""

from __future__ import annotations

import re
from typing import Any

import yaml

from contentkit.diagnostics.phrases import closest, listed, quoted
from contentkit.diagnostics.record import Diagnostic, FaultError, Related, fault
from contentkit.source.document import DataPath, Document, is_merge_key, merged_nodes
from contentkit.source.limits import Budget, over_limit
from contentkit.source.scalars import read_scalar
from contentkit.source.schemas import Shape, shape_of
from contentkit.source.yaml_nodes import UNTAGGED

_STANDARD_TAG = "tag:yaml.org,2002:"
_Entries = dict[str, tuple[yaml.Node, yaml.Node]]


def build_data(document: Document, budget: Budget) -> list[Diagnostic]:
    """Fill in `document.data`. Raises FaultError if it cannot be made at all."""
    builder = _Builder(document, budget)
    document.data = builder.value(document.node, shape_of(document.schema), ())
    return builder.diagnostics


class _Builder:
    def __init__(self, document: Document, budget: Budget) -> None:
        self._document, self._budget = document, budget
        self._locate = document.locate_node
        self.diagnostics: list[Diagnostic] = []

    def value(self, node: yaml.Node, shape: Shape, path: DataPath) -> Any:
        self._spend(node, len(path))
        if node.tag != UNTAGGED and not node.tag.startswith(_STANDARD_TAG):
            message = "YAML reads a value that starts with ! as a tag"
            self._report("syntax", node, message, "Put the whole value in double quotes.")
            self._document.faulty.add(path)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, shape, path)
        if isinstance(node, yaml.SequenceNode):
            return [
                self.value(each, shape.child(i), (*path, i)) for i, each in enumerate(node.value)
            ]
        assert isinstance(node, yaml.ScalarNode)
        plain = not node.style and node.tag != _STANDARD_TAG + "str"
        if plain and node.value and "x-text" in shape.annotations:
            self._check_not_cut(node)
        return read_scalar(node.value, plain, shape)

    def _mapping(self, node: yaml.Node, shape: Shape, path: DataPath) -> dict[str, Any]:
        entries = self._entries(node, len(path))
        data: dict[str, Any] = {}
        for typed, (key, value) in entries.items():
            name: str | None = typed
            if shape.closed and typed not in shape.properties:
                absent = shape.properties.keys() - entries.keys() - data.keys()
                name = self._unknown_key(key, shape, absent)
            if name is None:
                continue
            if name != typed:
                self._document.misspelt[(*path, name)] = typed
            data[name] = self.value(value, shape.child(name), (*path, name))
        return data

    def _entries(self, node: yaml.Node, depth: int) -> _Entries:
        """A mapping's own entries, and then those that `<<` merges in."""
        own: _Entries = {}
        merged: _Entries = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                message, help = (
                    "A key must be a word",
                    "Put text that starts with { or [ in quotes.",
                )
                raise FaultError(fault("syntax", self._locate(key), message, help))
            if is_merge_key(key):
                for source in merged_nodes(value):
                    merged = self._merge_source(key, source, depth) | merged
            elif key.value in own:
                first = Related("it first stands at", self._locate(own[key.value][0]))
                message, help = f"The key `{key.value}` stands twice", "Keep one of the two."
                self._report("duplicate-key", key, message, help, first)
            else:
                own[key.value] = key, value
        return own | {name: entry for name, entry in merged.items() if name not in own}

    def _merge_source(self, key: yaml.Node, source: yaml.Node, depth: int) -> _Entries:
        if not isinstance(source, yaml.MappingNode):
            message, help = "`<<` can only merge mappings", "Give it the *alias of a mapping."
            raise FaultError(fault("syntax", self._locate(key), message, help))
        self._budget.values += len(source.value)
        self._spend(source, depth + 1)
        return self._entries(source, depth + 1)

    def _unknown_key(self, key: yaml.Node, shape: Shape, absent: set[str]) -> str | None:
        """Report it, and return the absent key that it seems a slip for."""
        guess = closest(key.value, absent)
        similar = guess or closest(key.value, shape.properties)
        if guess:
            help = f"Did you mean `{guess}`?"
        elif similar:
            help = f"Did you mean `{similar}`? That key is already here, so keep one of the two."
        else:
            help = f"Remove it. The keys here are {listed(shape.properties, 'and')}."
            if " " in key.value:
                help += " Inside { }, text that holds a comma needs quotes."
        self._report("schema", key, f"Unknown key `{key.value}`", help)
        return guess

    def _check_not_cut(self, node: yaml.ScalarNode) -> None:
        rest = self._document.file.rest_of_line(node.end_mark.index)
        if re.match(r"[ \t]#[^\s#]", rest):
            message = f"YAML reads only {quoted(node.value)}: the rest, from #, is a comment"
            help = "Put the whole text in double quotes, or add a space after # if it is a comment."
            self._report("cut-text", node, message, help)

    def _spend(self, node: yaml.Node, depth: int) -> None:
        # An alias inside its own anchor ends here too, as nesting without end.
        if message := self._budget.exceeded(depth):
            raise over_limit(self._locate(node), message)

    def _report(self, code: str, node: yaml.Node, message: str, help: str, *also: Related) -> None:
        self.diagnostics.append(fault(code, self._locate(node), message, help, *also))
