"""Checks a document against its schema, and says what is wrong in an author's words.

jsonschema-rs decides, since it is far faster. jsonschema is loaded only to explain a failure.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from contentkit.diagnostics.phrases import closest, counted, listed, quoted
from contentkit.diagnostics.record import Diagnostic, fault
from contentkit.source.document import DataPath, Document, Site
from contentkit.source.schemas import BASE_URI, Shape, schema_documents, shape_of

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of keys to values",
}
_BOUND_WORDS = {"minimum": "at least", "maximum": "at most", "exclusiveMinimum": "more than"}


@cache
def validator(schema: str) -> jsonschema_rs.Validator:
    known = [(BASE_URI + name, each) for name, each in schema_documents().items()]
    root = {"$ref": BASE_URI + schema}
    return jsonschema_rs.validator_for(root, registry=jsonschema_rs.Registry(known), offline=True)


@cache
def _explainer(schema: str) -> Draft202012Validator:
    import jsonschema
    import referencing

    registry: referencing.Registry[Any] = referencing.Registry().with_contents(
        (BASE_URI + name, each) for name, each in schema_documents().items()
    )
    return jsonschema.Draft202012Validator({"$ref": BASE_URI + schema}, registry=registry)


def check_conformance(document: Document) -> Iterator[Diagnostic]:
    """Yield one diagnostic for each faulty value, and add its path to `document.faulty`."""
    if validator(document.schema).is_valid(document.data):
        return
    for path, diagnostic in list(_explained(document)) or _unexplained(document):
        known = path in document.faulty or path in document.misspelt
        document.faulty.add(path)
        if not known:
            yield diagnostic


def _explained(document: Document) -> Iterator[tuple[DataPath, Diagnostic]]:
    for error in _explainer(document.schema).iter_errors(document.data):
        site = Site(document, tuple(error.absolute_path))
        shape = shape_of(document.schema)
        for step in site.path:
            shape = shape.child(step)
        if error.validator == "required":
            rule: Any = error.validator_value
            for key in (key for key in rule if key not in _value_at(site)):
                message = f"{_owner(site, shape)} has no `{key}`"
                help = f"Add `{key}`. {shape.child(key).description}"
                yield (*site.path, key), fault("schema", site.location, message, help)
        elif "propertyNames" in error.absolute_schema_path:
            site = site.child(str(error.instance))
            message = f"The key `{error.instance}` must be {_expected(error, Shape())}"
            yield site.path, fault("schema", site.key_location, message, "Rename it.")
        else:
            yield site.path, fault("schema", site.location, *_describe(error, site, shape))


def _unexplained(document: Document) -> list[tuple[DataPath, Diagnostic]]:
    """The two libraries differ on a few patterns and floats. Then the judge's own words serve."""
    found = []
    for error in validator(document.schema).iter_errors(document.data):
        site = Site(document, tuple(error.instance_path))
        message = f"{_subject(site)} is not allowed: {error.message}"
        found.append((site.path, fault("schema", site.location, message, "Correct the value.")))
    return found


def _value_at(site: Site) -> Any:
    value = site.document.data
    for step in site.path:
        value = value[step]
    return value


def _describe(error: ValidationError, site: Site, shape: Shape) -> tuple[str, str]:
    """The message and the help for a value that breaks a rule."""
    subject, value = _subject(site), _value_at(site)
    rule: Any = error.validator_value
    help = f"Correct it. {shape.description}".strip()
    if value is None:
        _, node = site.document.nodes_at(site.path)
        if comment := re.match(r"\s+(#\S.*)", site.document.file.rest_of_line(node.end_mark.index)):
            message = f"{subject} is empty, because YAML reads # as the start of a comment"
            return message, f"Put the value in quotes: {quoted(comment[1].split(' #')[0].strip())}."
        return f"{subject} is empty", f"Give it {_expected(error, shape)}."
    if error.validator in ("minItems", "maxItems") and "x-expected" not in shape.annotations:
        bound, verb = (
            ("needs at least", "Add") if len(value) < rule else ("holds at most", "Remove")
        )
        message = f"{subject} {bound} {rule}, but has {len(value)}"
        return message, f"{verb} {abs(len(value) - rule)}. {shape.description}".strip()
    if error.validator in _BOUND_WORDS and "x-expected" not in shape.annotations:
        return f"{subject} must be {_BOUND_WORDS[str(error.validator)]} {rule}, not {value}", help
    if error.validator == "maxLength":
        return f"{subject} is longer than {counted(rule, 'character')}", "Shorten it."
    if error.validator == "enum" and (guess := closest(str(value), map(str, rule))):
        help = f"Did you mean `{guess}`?"
    elif (
        isinstance(value, dict | list)
        and "x-text" in shape.annotations
        and error.validator == "type"
    ):
        help = "Put text that holds a colon, or starts with a bracket, in double quotes."
    return f"{subject} must be {_expected(error, shape)}, not {_shown(value)}", help


def _expected(error: ValidationError, shape: Shape) -> str:
    schema: Any = error.schema
    if expected := schema.get("x-expected") or shape.annotations.get("x-expected"):
        return str(expected)
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return listed(f"`{each}`" for each in choices)
    if error.validator == "minLength":
        return "some text"
    return listed(_TYPE_WORDS[name] for name in sorted(shape.types) or ["object"])


def _owner(site: Site, shape: Shape) -> str:
    if not site.path:
        return "game.yaml" if site.document.kind == "game" else f"This {site.document.kind}"
    return (
        f"This {shape.annotations['x-kind']}" if "x-kind" in shape.annotations else _subject(site)
    )


def _subject(site: Site) -> str:
    match site.path:
        case (*_, str(key)):
            return f"`{key}`"
        case (*_, str(key), int(index)):
            return f"Entry {index + 1} of `{key}`"
    return f"This {site.document.kind}"


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return quoted(value) if isinstance(value, str) else json.dumps(value)
