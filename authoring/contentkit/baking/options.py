"""What a build is asked for, besides its sources and their settings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from contentkit.diagnostics.record import Diagnostic

# From a manifest's tables and one scale to an engine's files. Faults are added to the list.
Exporter = Callable[[Mapping[str, Any], float, list[Diagnostic]], dict[str, bytes]]


class Options(NamedTuple):
    """`processes` are for a program whose main module is safe to import again."""

    exporters: Sequence[Exporter] = ()
    jobs: int | None = None
    scheduler: str | None = None
    processes: bool = False
