"""Reads one file into checked documents, going on past every fault that allows it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from contentkit.diagnostics.phrases import closest, listed, quoted
from contentkit.diagnostics.record import Diagnostic, FaultError, Location, fault
from contentkit.source.conformance import check_conformance
from contentkit.source.data import build_data
from contentkit.source.document import Document, Site, find_entry
from contentkit.source.files import is_inside, project_name
from contentkit.source.json_nodes import compose_json
from contentkit.source.limits import MOST_FILE_BYTES, TOO_LARGE, Budget
from contentkit.source.schemas import shape_of
from contentkit.source.text_file import TextFile, decode
from contentkit.source.yaml_nodes import compose_yaml

_ID_LINE = re.compile(r"""\bid["']?\s*:\s*["']?([\w-]+)""")


@dataclass(frozen=True)
class Kind:
    """What the files of a folder hold. With `variants`, each one's `kind` picks its schema."""

    name: str
    variants: tuple[str, ...] | None = None


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # For each file that could not be read whole: its kind, and the ids that it seems to hold.
    unread: list[tuple[str, set[str]]] = field(default_factory=list)


def read_file(root: Path, path: Path, kind: Kind, into: Reading) -> None:
    text = ""
    try:
        file, undecodable = decode(project_name(root, path), _read_bytes(root, path))
        text = file.text
        into.diagnostics += filter(None, [undecodable])
        budget = Budget()
        for node in _compose(file):
            document = _document(file, node, kind, into.diagnostics)
            into.diagnostics += build_data(document, budget)
            into.diagnostics += check_conformance(document)
            into.documents.append(document)
    except FaultError as error:
        into.diagnostics.append(error.diagnostic)
        into.unread.append((kind.name, set(_ID_LINE.findall(text))))


def _read_bytes(root: Path, path: Path) -> bytes:
    where = Location(project_name(root, path))
    if not is_inside(root, path):
        message, help = (
            "This is a link that leads out of the project",
            "Copy its target in instead.",
        )
        raise FaultError(fault("outside-project", where, message, help))
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not a plain file, or is a folder that cannot be listed")
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        message, help = f"This cannot be read: {error.strerror}", "Check its link or permissions."
        raise FaultError(fault("unreadable-file", where, message, help)) from None
    if len(data) > MOST_FILE_BYTES:
        raise FaultError(fault("limit", where, TOO_LARGE, "Split it into several files."))
    return data


def _compose(file: TextFile) -> Iterator[yaml.Node]:
    compose = compose_json if file.name.lower().endswith(".json") else compose_yaml
    return (node for node in compose(file) if node.start_mark.index != node.end_mark.index)


def _document(file: TextFile, node: yaml.Node, kind: Kind, report: list[Diagnostic]) -> Document:
    """A document with its schema chosen. One of an unknown kind gets the schema that fits best."""
    if not isinstance(node, yaml.MappingNode):
        where = file.locate(node.start_mark.index, node.end_mark.index)
        help = "Write it as `key: value` lines. Put a line of --- between definitions."
        raise FaultError(fault("schema", where, f"This {kind.name} is not a mapping", help))
    if kind.variants is None:
        return Document(file, node, kind.name, f"{kind.name}.json")
    entry = find_entry(node, "kind")
    stated = entry[1].value if entry and isinstance(entry[1], yaml.ScalarNode) else ""
    if stated in kind.variants:
        return _variant(file, node, kind, stated)
    keys = {str(key.value) for key, _ in node.value}
    guess = closest(stated, kind.variants) or max(
        kind.variants, key=lambda name: len(keys & shape_of(f"{name}.json").properties.keys())
    )
    document = _variant(file, node, kind, guess)
    if entry:
        choices = listed(f"`{each}`" for each in kind.variants)
        message = f"`kind` must be {choices}, not {quoted(stated)}"
        where = Site(document, ("kind",)).location
        report.append(fault("schema", where, message, f"Did you mean `{guess}`?"))
        document.faulty.add(("kind",))
    return document


def _variant(file: TextFile, node: yaml.Node, kind: Kind, variant: str) -> Document:
    """A schema's `x-kind` says what refers to it: a course lies among levels, but is not one."""
    schema = f"{variant}.json"
    return Document(file, node, shape_of(schema).annotations.get("x-kind", kind.name), schema)
