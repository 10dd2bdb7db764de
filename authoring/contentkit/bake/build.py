"""Builds a pack. Nothing is written until all of it has been baked."""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from contentkit.bake.packing import PagePlan, plan_pages
from contentkit.bake.png import encode_png
from contentkit.bake.publish import hashed_name, publish
from contentkit.bake.sprites import SCALES, Sprite, bake_sprite
from contentkit.checks import validate
from contentkit.checks.assets import bad_asset
from contentkit.diagnostics.record import Diagnostic, FaultError, has_errors
from contentkit.errors import CannotRunError
from contentkit.media.fonts import default_font, font_metrics
from contentkit.media.reading import BadAssetError
from contentkit.media.sounds import default_sound, sound_suffix
from contentkit.source.compiling import compile_project
from contentkit.source.files import is_inside
from contentkit.source.project import FOLDERS, Project
from contentkit_runtime.model.game import Game, read_game
from contentkit_runtime.pack import PACK_FORMAT, manifest_hash
from contentkit_runtime.uses import ImageUse, image_uses

PAGE_SIDE = 2048
PADDING = 2
# Called with the stage, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class BuildResult:
    """`manifest` is None if the content has errors, and then nothing was written."""

    diagnostics: list[Diagnostic]
    manifest: dict[str, Any] | None = None


@dataclass
class _Files:
    by_name: dict[str, bytes] = field(default_factory=dict)

    def add(self, role: str, data: bytes, suffix: str) -> str:
        name = hashed_name(role, data, suffix)
        self.by_name[name] = data
        return name


def build(
    project: Project, out: Path, *, draft: bool = False, progress: Progress = lambda *_: None
) -> BuildResult:
    _refuse_source_folder(project.root, out)
    progress("Checking", 0, 1)
    diagnostics = validate(project, draft=draft)
    if has_errors(diagnostics):
        return BuildResult(diagnostics)
    data, definitions = compile_project(project)
    game, files = read_game(data, definitions), _Files()
    tokens = {each.token: each.found.name for each in project.assets if each.token}
    paths = {each.found.name: each.found.path for each in project.assets}
    font = paths.get(game.settings.font)
    try:
        # One thread a core: each holds a decoded 4K image.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            sprites = _bake_sprites(project, game, list(tokens.values()), font, pool, progress)
            art = _pack_sprites(sprites, files, pool, progress)
    except FaultError as error:
        return BuildResult([*diagnostics, error.diagnostic])
    manifest = {
        "format": PACK_FORMAT,
        "draft": draft,
        "standIns": sorted(name for name, path in paths.items() if path is None),
        "game": data,
        "definitions": definitions,
        "tokens": tokens,
        **art,
        "sounds": _sounds(project, game, files),
        "fonts": {game.settings.font: _font(font or default_font(), files)},
    }
    manifest["files"] = {
        name: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.by_name.items()
    }
    manifest["hash"] = manifest_hash(manifest)
    publish(out, manifest, files.by_name)
    return BuildResult(diagnostics, manifest)


def _refuse_source_folder(root: Path, out: Path) -> None:
    """There, the manifest would be read as a definition, or the pages as art."""
    if out.resolve() == root.resolve() or any(is_inside(root / name, out) for name in FOLDERS):
        raise CannotRunError(f"{out} holds the project's own files. Build into another folder.")


def _bake_sprites(
    project: Project,
    game: Game,
    token_images: list[str],
    font: Path | None,
    pool: Executor,
    progress: Progress,
) -> dict[str, Sprite]:
    uses: dict[str, list[ImageUse]] = defaultdict(list)
    for use in image_uses(game, token_images):
        uses[use.image].append(use)
    images = {each.found.name: each for each in reversed(project.assets) if each.type == "image"}

    def bake(name: str) -> Sprite:
        try:
            scale = game.settings.source_scale
            return bake_sprite(images[name].found, project.finder, uses.get(name, ()), scale, font)
        except BadAssetError as error:
            raise FaultError(bad_asset([images[name]], error)) from None

    sprites = {}
    for name, sprite in zip(sorted(images), pool.map(bake, sorted(images)), strict=True):
        sprites[name] = sprite
        progress("Baking", len(sprites), len(images))
    return sprites


def _pack_sprites(
    sprites: dict[str, Sprite], files: _Files, pool: Executor, progress: Progress
) -> dict[str, Any]:
    """The manifest's `sprites` and `pages`."""
    plans = [
        (scale, plan)
        for scale in SCALES
        for plan in plan_pages(
            {name: each.frames[scale].pixels.size for name, each in sprites.items()},
            PAGE_SIDE,
            PADDING,
        )
    ]

    def encode(job: tuple[int, PagePlan]) -> bytes:
        scale, plan = job
        page = Image.new("RGBA", plan.size)
        for name, position in plan.positions.items():
            page.paste(sprites[name].frames[scale].pixels, position)
        return encode_png(page)

    pages: dict[str, Any] = {}
    entries: dict[str, Any] = {
        name: {"source": list(each.source_size), "frames": []} for name, each in sprites.items()
    }
    for done, ((scale, plan), png) in enumerate(
        zip(plans, pool.map(encode, plans), strict=True), 1
    ):
        page = files.add("page", png, ".png")
        pages[page] = {"scale": scale, "size": list(plan.size)}
        for name, position in plan.positions.items():
            frame = sprites[name].frames[scale]
            place = {"scale": scale, "page": page, "rect": [*position, *frame.pixels.size]}
            entries[name]["frames"].append(
                place | {"offset": list(frame.offset), "size": list(frame.size)}
            )
        progress("Packing", done, len(plans))
    return {"sprites": entries, "pages": pages}


def _sounds(project: Project, game: Game, files: _Files) -> dict[str, Any]:
    """In a draft, a missing cue is the built-in one, and missing music is left out."""
    found = (each.found for each in project.assets if each.type == "sound")
    sounds = {each.name: each.path.read_bytes() for each in found if each.path}
    for cue, name in game.settings.sounds.items():
        if name not in sounds:
            sounds[name] = default_sound(cue)
    return {
        name: {"file": files.add("sound", data, sound_suffix(data))}
        for name, data in sorted(sounds.items())
    }


def _font(path: Path, files: _Files) -> dict[str, Any]:
    data = path.read_bytes()
    suffix = ".otf" if data.startswith(b"OTTO") else ".ttf"
    return {"file": files.add("font", data, suffix), **font_metrics(data)}
