"""Reads one file into checked documents, going on past every fault that allows it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import yaml

from contentkit.diagnostics.record import Diagnostic, FaultError, Location, fault
from contentkit.source.conformance import check_conformance, validator
from contentkit.source.data import build_data
from contentkit.source.document import Document
from contentkit.source.everyday_yaml import read_everyday
from contentkit.source.files import Entry, is_inside
from contentkit.source.json_nodes import compose_json
from contentkit.source.kinds import Kind, documents_of
from contentkit.source.limits import MOST_FILE_BYTES, TOO_LARGE, Budget
from contentkit.source.schemas import shape_of
from contentkit.source.text_file import TextFile, decode
from contentkit.source.yaml_nodes import compose_yaml

_ID_LINE = re.compile(r"""\bid["']?\s*:\s*["']?([\w-]+)""")
_FIRST_READ = 2**16


@dataclass
class Reading:
    """One file, read as a kind. `data` is None if its bytes could not be had."""

    kind: Kind
    data: bytes | None = None
    documents: list[Document] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # If it could not be read whole: the ids that it seems to hold.
    unread_ids: set[str] | None = None


def read_file(
    root: Path,
    entry: Entry,
    kind: Kind,
    unsaved: bytes | None = None,
    earlier: Reading | None = None,
) -> Reading:
    """`unsaved` takes the place of the file's bytes. `earlier` serves again if they are its own."""
    reading, text = Reading(kind), ""
    try:
        reading.data = read_bytes(root, entry) if unsaved is None else unsaved
        if earlier and earlier.data == reading.data and earlier.kind == kind:
            return earlier
        file, undecodable = decode(entry.name, reading.data)
        text = file.text
        if undecodable:
            reading.diagnostics.append(undecodable)
        reading.documents = _everyday_documents(file, kind) or []
        if not reading.documents:
            _read_by_nodes(file, reading)
    except FaultError as error:
        reading.diagnostics.append(error.diagnostic)
        reading.unread_ids = set(_ID_LINE.findall(text))
    return reading


def _read_by_nodes(file: TextFile, into: Reading) -> None:
    budget, report = Budget(), into.diagnostics
    for node in compose(file):
        if into.documents and into.kind.name == "game":
            help = "Remove the line of --- above. Definitions go in folders such as places/."
            where = file.locate(node.start_mark.index, node.end_mark.index)
            report.append(fault("schema", where, "This is a second document", help))
            return
        if isinstance(node, yaml.SequenceNode) and not into.kind.schema:
            # It is refused below, unless it breaks a limit first.
            build_data(Document(file, node, into.kind.name, into.kind.schemas[0]), budget)
        for document in documents_of(file, node, into.kind, report):
            report += build_data(document, budget)
            report += check_conformance(document)
            into.documents.append(document)
            if document.lost_ids:
                into.unread_ids = document.lost_ids | (into.unread_ids or set())
    if not into.documents and into.kind.name == "game":
        help = "Write `format: 1` and, on the next line, `title:` and the game's title."
        report.append(fault("schema", Location(file.name), "This file is empty", help))
    elif not into.documents:
        message, help = "This file holds no definition", "Write one in it, or delete it."
        report.append(fault("ignored-file", Location(file.name), message, help))


def read_bytes(root: Path, entry: Entry) -> bytes:
    """Raises FaultError."""
    if entry.odd and not is_inside(root, Path(entry.path)):
        message = "This is a link that leads out of the project"
        help = "Copy its target in instead."
        raise FaultError(fault("outside-project", Location(entry.name), message, help))
    try:
        if entry.odd and Path(entry.path).exists() and not Path(entry.path).is_file():
            raise OSError(0, "it is not a plain file, or is a folder that cannot be listed")
        # For a small file, Python's file objects cost more than the reading does.
        handle = os.open(entry.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            data = b""
            while len(data) <= MOST_FILE_BYTES and (
                more := os.read(handle, len(data) + _FIRST_READ)
            ):
                data += more
        finally:
            os.close(handle)
    except OSError as error:
        message, help = f"This cannot be read: {error.strerror}", "Check its link or permissions."
        raise FaultError(fault("unreadable-file", Location(entry.name), message, help)) from None
    if len(data) > MOST_FILE_BYTES:
        help = "Split it into several files."
        raise FaultError(fault("limit", Location(entry.name), TOO_LARGE, help))
    return data


def compose(file: TextFile) -> Iterator[yaml.Node]:
    """The root node of each document that is not empty. Raises FaultError."""
    nodes = compose_json(file) if _is_json(file) else compose_yaml(file)
    return (node for node in nodes if node.start_mark.index != node.end_mark.index)


def _is_json(file: TextFile) -> bool:
    return file.name.lower().endswith(".json")


def _everyday_documents(file: TextFile, kind: Kind) -> list[Document] | None:
    """The documents of a file that is plainly written and has no fault."""
    if kind.variants or _is_json(file):
        return None
    (schema,) = kind.schemas
    found = read_everyday(file.text, shape_of(schema))
    if (
        not found
        or (found[1:] and kind.name == "game")
        or not all(map(validator(schema).is_valid, found))
    ):
        return None
    nodes: list[yaml.Node] = []
    return [
        Document(file, partial(_node, file, nodes, number), kind.name, schema, data)
        for number, data in enumerate(found)
    ]


def _node(file: TextFile, nodes: list[yaml.Node], number: int) -> yaml.Node:
    if not nodes:
        nodes += compose(file)
    return nodes[number]
