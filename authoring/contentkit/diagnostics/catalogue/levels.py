"""Faults of courses and levels."""

from contentkit.diagnostics.catalogue.entry import Entry

CODES: dict[str, Entry] = {}
