"""`content validate` and `content layout`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from contentkit.cli.output import FAULTS, format_option, project_argument, say, say_diagnostics
from contentkit.diagnostics.as_json import render_json
from contentkit.diagnostics.as_text import summary
from contentkit.diagnostics.phrases import counted
from contentkit.diagnostics.record import has_errors
from contentkit.source.files import find_root


@click.command()
@project_argument
@format_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def validate(project: Path | None, format_: str, strict: bool) -> None:
    """Report every fault in a project."""
    from contentkit import checks
    from contentkit.source.project import load_project

    loaded = load_project(find_root(project))
    diagnostics = checks.validate(loaded)
    if format_ == "json":
        click.echo(render_json(diagnostics))
    else:
        say_diagnostics(diagnostics)
        kinds = ("place", "interaction", "screen")
        counts = ", ".join(counted(len(loaded.index.of_kind(kind)), kind) for kind in kinds)
        say(f"Checked {counts}: {summary(diagnostics)}.")
    if has_errors(diagnostics) or (strict and diagnostics):
        sys.exit(FAULTS)


@click.command()
@project_argument
@format_option
def layout(project: Path | None, format_: str) -> None:
    """Print each screen element in game space and in source space."""
    from contentkit.checks.layout import layout_of
    from contentkit.source.project import load_project

    found, diagnostics = layout_of(load_project(find_root(project)))
    say_diagnostics(diagnostics, aside=True)
    if found and format_ == "json":
        click.echo(json.dumps(found, indent=2))
    elif found:
        spaces = (
            "{} space ({}x{})".format(name, *found["space"][name]) for name in ("game", "source")
        )
        say("{:<26}{:>26}{:>30}".format("", *spaces))
        say(_row("element", "xywh", "xywh"))
        for screen, elements in found["layout"].items():
            for name, rects in elements.items():
                say(_row(f"{screen}.{name}", rects["game"], rects["source"]))
    if has_errors(diagnostics):
        sys.exit(FAULTS)


def _row(name: str, game: Iterable[object], source: Iterable[object]) -> str:
    cells = ["".join(f"{cell:>6}" for cell in rect) for rect in (game, source)]
    return f"{name:<28}{cells[0]}{cells[1]:>30}"


COMMANDS = [validate, layout]
