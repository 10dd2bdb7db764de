"""Faults that baking finds in art."""

from contentkit.diagnostics.catalogue.entry import Entry

CODES: dict[str, Entry] = {}
