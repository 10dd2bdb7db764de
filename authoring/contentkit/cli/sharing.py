"""`content package`."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import click

from contentkit.cli.building import build_pack
from contentkit.cli.output import FAULTS, PATH, progress_bar, project_argument, say
from contentkit.source.files import find_root


@click.command()
@project_argument
@click.option("-o", "--out", type=PATH, metavar="DIR", required=True, help="The folder to send.")
def package(project: Path | None, out: Path) -> None:
    """Make a program for testers, which needs no Python, for this system."""
    from contentkit import packaging

    root = find_root(project)
    packaging.check_can_package(out)
    with tempfile.TemporaryDirectory(prefix="contentkit-") as pack:
        if build_pack(root, Path(pack), draft=False, aside=False) is None:
            sys.exit(FAULTS)
        with progress_bar() as progress:
            progress("Packaging", 0, 1)
            program = packaging.package(Path(pack), out)
    say(f"Packaged {program}. Send the whole of {out}.")


COMMANDS = [package]
