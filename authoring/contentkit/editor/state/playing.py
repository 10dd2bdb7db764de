"""What Play and Solve do with a project's unsaved state. Both are slow, and change nothing."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from contentkit.bake.build import build
from contentkit.changes.change import Change
from contentkit.checks.levels import check_levels, golf_rules
from contentkit.editor.state.outline import Outline
from contentkit.editor.state.workspace import Texts
from contentkit.solving import solve
from contentkit.source.editing import EditError, remove_value
from contentkit.source.index import Definition
from contentkit.source.project import load_project
from contentkit_runtime.model.levels import read_golf_level


def build_draft(outline: Outline, unsaved: Texts, out: Path) -> None:
    """A solution that a drag has spoilt is left out, so that the level can still be tried."""
    project, change = outline.project, Change(outline.project)
    for fault in check_levels(project):
        pin = outline.pin_at(fault.location)
        if fault.code == "unsolvable-level" and pin.path[:1] == ("solution",):
            level = outline.subject(pin)
            assert level is not None
            change.edit(level.site.child("solution"), remove_value)
    if change.files:
        project = load_project(project.root, {**unsaved, **change.files}, project)
    for fault in build(project, out, draft=True).diagnostics:
        if fault.severity == "error":
            raise EditError(f"Mend this before you play. {fault.location}: {fault.message}.")


def solution_of(
    outline: Outline, level: Definition, stop: Callable[[], bool]
) -> list[dict[str, Any]]:
    rules = golf_rules(level, outline.index)
    if not level.whole() or not rules:
        raise EditError("Mend the problems of this level and its course first.")
    holes = solve(read_golf_level(level.data), rules, stop)
    if holes is None:
        raise EditError("No solution was found. Allow more holes, or widen the goal.")
    return [{"at": list(each.at), "mass": each.mass} for each in holes]
