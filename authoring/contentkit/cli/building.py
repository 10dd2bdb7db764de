"""`content build`, and the build that `play` and `playtest` run first."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Any

import click

from contentkit.cli.output import FAULTS, PATH, progress_bar, project_argument, say, say_diagnostics
from contentkit.diagnostics.as_text import summary
from contentkit.diagnostics.phrases import counted
from contentkit.source.files import find_root


@click.command()
@project_argument
@click.option("-o", "--out", type=PATH, help="The pack's folder.  [default: PROJECT/build]")
@click.option("--draft", is_flag=True, help="Draw labelled stand-ins for missing art.")
def build(project: Path | None, out: Path | None, draft: bool) -> None:
    """Validate a project, then bake its pack."""
    started = time.perf_counter()
    root = find_root(project)
    out = out or root / "build"
    manifest = build_pack(root, out, draft=draft, aside=False)
    if manifest is None:
        sys.exit(FAULTS)
    megabytes = sum(each["bytes"] for each in manifest["files"].values()) / 1e6
    sprites, pages = (counted(len(manifest[f"{noun}s"]), noun) for noun in ("sprite", "page"))
    note = f", a draft with {counted(len(manifest['standIns']), 'stand-in')}" if draft else ""
    seconds = time.perf_counter() - started
    say(f"Built {out}{note}: {sprites} on {pages}, {megabytes:.1f} MB, in {seconds:.1f} s.")


def build_pack(root: Path, out: Path, *, draft: bool, aside: bool) -> dict[str, Any] | None:
    """Build, print the diagnostics, and return the manifest unless there were errors."""
    from contentkit.bake import build as baking
    from contentkit.source.project import load_project

    with progress_bar() as progress:
        result = baking.build(load_project(root), out, draft=draft, progress=progress)
    say_diagnostics(result.diagnostics, aside=aside)
    if result.manifest is None:
        say(f"Nothing was built: {summary(result.diagnostics)}.", aside=aside)
    return result.manifest


COMMANDS = [build]
