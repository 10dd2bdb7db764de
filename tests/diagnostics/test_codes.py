"""Each code has a way to cause it and a snapshot of what the author then reads.

To renew the snapshots after a change of wording: UPDATE_SNAPSHOTS=1 pytest tests/diagnostics
"""

import os
from pathlib import Path

import pytest

from causes import CAUSES
from contentkit.diagnostics.catalogue import CATALOGUE
from support import PLACE, REPOSITORY, run


@pytest.mark.parametrize("code", CATALOGUE)
def test_snapshot(project, code):
    CAUSES[code](project)
    assert project.only_fault()["code"] == code
    result = run("validate", project.root)
    snapshot = Path(__file__).parent / code / "expected.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.parent.mkdir(exist_ok=True)
        snapshot.write_text(result.stdout, encoding="utf-8")
    assert result.stdout == snapshot.read_text(encoding="utf-8")
    assert result.exit_code == (CATALOGUE[code].severity == "error")
    assert run("validate", project.root, "--strict").exit_code == 1


def test_the_manual_lists_every_code():
    manual = (REPOSITORY / "docs/diagnostics.md").read_text(encoding="utf-8")
    rows = [line for line in manual.splitlines() if line.startswith("| `")]
    assert rows == [
        f"| `{code}` | {entry.severity} | {entry.meaning} |" for code, entry in CATALOGUE.items()
    ]


def test_an_authors_text_cannot_steer_the_terminal(project):
    project.replace(PLACE, "The pier", '"\\e[2J[red]%s\\n::error"')
    project.replace(PLACE, "Stars: 0", "Stars: 1")
    assert "?[2J[red]%s?::error needs 1 star" in run("validate", project.root).stdout
