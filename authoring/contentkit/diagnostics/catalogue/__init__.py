"""Every diagnostic code, with its severity and meaning. A code is never renamed or reused."""

from contentkit.diagnostics.catalogue import baking, content, files, levels
from contentkit.diagnostics.catalogue.entry import Entry, Severity

__all__ = ["CATALOGUE", "Entry", "Severity"]

CATALOGUE = files.CODES | content.CODES | levels.CODES | baking.CODES
