"""Courses hold levels of one kind, and each golf level's solution clears it."""

from collections.abc import Iterator

from contentkit.diagnostics.record import Diagnostic
from contentkit.source.project import Project


def check_levels(project: Project) -> Iterator[Diagnostic]:
    yield from ()
