"""Makes a new project: a copy of the starter, or a bare one."""

from __future__ import annotations

import re
from importlib import resources
from pathlib import Path

from contentkit.source.creating import create_project, folder_title, new_game_file
from contentkit.source.files import GAME_FILE, project_name, walk
from contentkit.source.names import game_name


def init_project(folder: Path, *, empty: bool) -> None:
    title = folder_title(folder)
    files: dict[str, bytes | Path]
    if empty:
        files = {f"{name}/.gitkeep": b"" for name in ("art", "places", "interactions", "screens")}
        files[GAME_FILE] = new_game_file(title).encode()
    else:
        starter = Path(str(resources.files("contentkit.starter")))
        paths = walk(starter, starter, skip=lambda each: each == starter / "build")
        files = {project_name(starter, path): path for path in paths if path.suffix != ".py"}
        game = (starter / GAME_FILE).read_text(encoding="utf-8")
        files[GAME_FILE] = re.sub(r"(?m)^name: \S+", f"name: {game_name(title)}", game).encode()
    create_project(folder, files)
