"""Reads a scalar as the type that its schema asks for, so that `text: No` stays a word."""

from __future__ import annotations

import math
import re

from contentkit.source.schemas import Shape

Scalar = str | int | float | bool | None
_NULLS = frozenset({"~", "null", "Null", "NULL"})
_TRUTHS = {"true": True, "false": False}
_LOOSE_TRUTHS = _TRUTHS | {"yes": True, "no": False, "on": True, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
# Past this, a float no longer holds every whole number.
_EXACT_BELOW = 2**53


def read_scalar(text: str, plain: bool, shape: Shape) -> Scalar:
    """`plain` is whether it was written without quotes. What fits no type is left as typed."""
    types, notes = shape.types, shape.annotations
    if plain and (not text or (text in _NULLS and "x-text" not in notes)):
        return None
    if "x-id" in notes or "x-ref" in notes or ("string" in types and not plain):
        return text
    untyped = plain and not types
    if (untyped or types & {"number", "integer"}) and (number := _number(text)) is not None:
        return number
    truths = _LOOSE_TRUTHS if "boolean" in types else _TRUTHS if untyped else {}
    return truths.get(text.strip().lower(), text)


def _number(text: str) -> int | float | None:
    if not _NUMBER.fullmatch(text.strip()) or not math.isfinite(number := float(text)):
        return None
    return int(number) if number.is_integer() and abs(number) < _EXACT_BELOW else number
