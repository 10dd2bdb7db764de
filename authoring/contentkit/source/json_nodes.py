"""Parses JSON into the same nodes as YAML. libyaml cannot: it rejects surrogate escapes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

import yaml

from contentkit.diagnostics.record import FaultError, fault
from contentkit.source.limits import Budget, over_limit
from contentkit.source.text_file import TextFile
from contentkit.source.yaml_nodes import UNTAGGED

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]+')


def compose_json(file: TextFile) -> Iterator[yaml.Node]:
    """Yield the file's one document, or raise FaultError."""
    if not file.text.strip():
        return
    _check_limits(file)
    try:
        json.loads(file.text, parse_int=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        help = "JSON needs double quotes, and allows no comments and no comma after a last entry."
        message = f"JSON cannot read this: {cause[0].lower()}{cause[1:]}"
        raise FaultError(fault("syntax", file.locate(error.pos), message, help)) from None
    tokens = _TOKEN.finditer(file.text)
    yield _node(file, next(tokens), tokens)


def _check_limits(file: TextFile) -> None:
    depth, budget = 0, Budget()
    for token in _TOKEN.finditer(file.text):
        if token[0] in ("]", "}"):
            depth -= 1
        elif not file.text.startswith(":", token.end()):
            if message := budget.exceeded(depth):
                raise over_limit(file.locate(token.start()), message)
            depth += token[0] in ("[", "{")


def _node(file: TextFile, token: re.Match[str], tokens: Iterator[re.Match[str]]) -> yaml.Node:
    text, start = token[0], _mark(token.start())
    if text in ("[", "{"):
        children = []
        while (token := next(tokens))[0] not in ("]", "}"):
            children.append(_node(file, token, tokens))
        if text == "[":
            return yaml.SequenceNode(UNTAGGED, children, start, _mark(token.end()))
        pairs = list(zip(children[::2], children[1::2], strict=True))
        return yaml.MappingNode(UNTAGGED, pairs, start, _mark(token.end()))
    if not text.startswith('"'):
        return yaml.ScalarNode(UNTAGGED, "" if text == "null" else text, start, _mark(token.end()))
    value = json.loads(text)
    if re.search("[\ud800-\udfff]", value):
        message, help = "This text holds half of a \\u escape pair", "Type the character itself."
        raise FaultError(fault("syntax", file.locate(*token.span()), message, help))
    return yaml.ScalarNode(UNTAGGED, value, start, _mark(token.end()), '"')


def _mark(index: int) -> yaml.Mark:
    return yaml.Mark("", index, 0, 0, None, 0)
