"""Makes a new project, from the starter or bare, with its set-up for git, CI and editors."""

from __future__ import annotations

import json
import os
import re
from importlib import metadata, resources
from pathlib import Path

from contentkit.source.creating import create_project, folder_title, name_line, new_game_file
from contentkit.source.editor_schemas import editor_schemas, editor_settings
from contentkit.source.files import GAME_FILE, project_name, walk

_IGNORED = """\
/build/
.DS_Store
Thumbs.db
desktop.ini
*~
"""
_WORKFLOW = """\
name: Content
on: [push, pull_request]
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    env:
      # What pip installs. If contentkit is not in your package index, give its git address.
      CONTENTKIT: {requirement}
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CONTENTKIT"
      - run: content validate --format github
"""


def init_project(folder: Path, *, empty: bool) -> list[str]:
    """Returns the set-up files that the folder already had, which are left as they are."""
    title = folder_title(folder)
    files: dict[str, bytes | Path]
    if empty:
        folders = ("art", "places", "interactions", "levels", "screens")
        files = {f"{name}/.gitkeep": b"" for name in folders}
        files[GAME_FILE] = new_game_file(title).encode()
    else:
        starter = Path(str(resources.files("contentkit.starter")))
        paths = walk(starter, starter, skip=lambda each: each == starter / "build")
        files = {project_name(starter, path): path for path in paths if path.suffix != ".py"}
        game = (starter / GAME_FILE).read_text(encoding="utf-8")
        files[GAME_FILE] = re.sub(r"(?m)^name: \S+", name_line(title), game).encode()
    workflow = _WORKFLOW.format(requirement=json.dumps(_requirement()))
    set_up = {
        ".gitignore": _IGNORED.encode(),
        ".github/workflows/content.yml": workflow.encode(),
        **editor_settings(),
        **editor_schemas(),
    }
    kept = [name for name in set_up if os.path.lexists(folder / name)]
    create_project(folder, files | {name: set_up[name] for name in set_up if name not in kept})
    return kept


def _requirement() -> str:
    """This version of contentkit, from the git address that it came from if it has one."""
    installed = metadata.distribution("contentkit")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and not origin["url"].startswith("file:"):
        return f"contentkit @ git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"contentkit=={installed.version}"
