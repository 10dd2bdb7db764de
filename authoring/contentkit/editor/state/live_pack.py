"""A pack whose pictures are made from the project's own files when they are first drawn."""

from __future__ import annotations

import io
import json
import math
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from contentkit.bake.stand_in import StandIn
from contentkit.cache import Cache
from contentkit.media.fonts import default_font, font_metrics
from contentkit.media.images import open_image
from contentkit.media.reading import BadAssetError
from contentkit.media.svg import Svg
from contentkit.source.project import Project
from contentkit_runtime.geometry import Size, scale_size
from contentkit_runtime.model.game import Game
from contentkit_runtime.pack import Pack
from contentkit_runtime.text import FontMetrics
from contentkit_runtime.uses import image_uses

LONGEST_SIDE = 2048
_STAND_IN_SIZE = (400, 300)


def picture(project: Project, name: str, side_for: Callable[[Size], float]) -> tuple[Size, bytes]:
    """An image's natural size, and a PNG of it. One that cannot be read gives a stand-in."""
    found, cache = project.finder.find(name), Cache.open()

    def png(image: Any, side: float) -> bytes:
        file = io.BytesIO()
        pixels = image.render([scale_size(image.size, side / max(image.size))])[0]
        pixels.save(file, "PNG", compress_level=1)
        return file.getvalue()

    try:
        if found.path:
            # Decoding a 4K image is most of the cost, so even its size comes from the cache.
            image = open_image(found, project.finder) if name.lower().endswith(".svg") else None
            links = map(project.finder.find, sorted(image.links) if isinstance(image, Svg) else ())
            hashes = [cache.file_hash(each.path) for each in (found, *links) if each.path]

            def opened() -> Any:
                nonlocal image
                return (image := image or open_image(found, project.finder))

            key = cache.key("editor size", *hashes)
            width, height = json.loads(cache.fetch(key, lambda: json.dumps(opened().size).encode()))
            side = side_for((width, height))
            key = cache.key("editor picture", str(side), *hashes)
            return (width, height), cache.fetch(key, lambda: png(opened(), side))
    except (BadAssetError, OSError):
        pass  # The list of problems says what is wrong with it.
    return _STAND_IN_SIZE, png(StandIn(name, _STAND_IN_SIZE), side_for(_STAND_IN_SIZE))


@dataclass(frozen=True)
class _UncheckedPack(Pack):
    def path(self, name: str) -> Path:
        return self.folder / name


class _Entries(dict[str, Any]):
    def __init__(self, make: Callable[[str], Any]) -> None:
        self._make = make

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._make(name))

    def get(self, name: str, default: Any = None) -> Any:
        return self[name]


class LivePack:
    """It keeps its pictures for as long as it lives. `sharp` says whether they still serve."""

    def __init__(self, project: Project, font: str) -> None:
        self.font = font
        self._folder = tempfile.TemporaryDirectory(prefix="contentkit-", ignore_cleanup_errors=True)
        self._sprites = _Entries(self._entry)
        self._sides: dict[str, float] = {}
        self._project = project
        self._tokens: dict[str, str] = {}
        self._uses: dict[str, set[Any]] | None = None
        try:
            data = (project.finder.find(font).path or default_font()).read_bytes()
            metrics = font_metrics(data)
        except (BadAssetError, OSError):
            metrics = font_metrics(data := default_font().read_bytes())
        (Path(self._folder.name) / "font").write_bytes(data)
        em = metrics["unitsPerEm"]
        advances = {chr(int(code)): each / em for code, each in metrics["advances"].items()}
        self._metrics = FontMetrics(advances, metrics["missingAdvance"] / em)
        self.look_in(project)

    def look_in(self, project: Project) -> None:
        self._project = project
        self._tokens.clear()
        self._tokens.update((each.token, each.found.name) for each in project.assets if each.token)

    def pack(self, game: Game) -> Pack:
        self._game, self._uses = game, None
        manifest = {
            "game": {},
            "hash": "preview",
            "sprites": self._sprites,
            "tokens": self._tokens,
            "fonts": {self.font: {"file": "font"}},
            "sounds": {},
        }
        return _UncheckedPack(Path(self._folder.name), manifest, game, self._metrics)

    @property
    def sharp(self) -> bool:
        """Whether no picture is now drawn much larger than it was made."""
        drawn = self._sides.keys() & self._all_uses().keys()
        return all(self._side(n, self._sprites[n]["source"]) <= self._sides[n] for n in drawn)

    def close(self) -> None:
        self._folder.cleanup()

    def _all_uses(self) -> dict[str, set[Any]]:
        if self._uses is None:
            self._uses = {}
            for use in image_uses(self._game, self._tokens.values()):
                self._uses.setdefault(use.image, set()).add(use)
        return self._uses

    def _side(self, name: str, natural: Size) -> float:
        """Twice the largest use, as a power of two so that small changes need no new picture."""
        scale = max((use.scale(natural) for use in self._all_uses().get(name, ())), default=None)
        wanted = max(natural) * 2 * scale if scale else LONGEST_SIDE / 2
        return float(min(2 ** math.ceil(math.log2(max(wanted, 16))), LONGEST_SIDE))

    def _entry(self, name: str) -> dict[str, Any]:
        natural, png = picture(self._project, name, lambda size: self._side(name, size))
        self._sides[name] = self._side(name, natural)
        page, size = f"{len(self._sprites)}.png", Image.open(io.BytesIO(png)).size
        (Path(self._folder.name) / page).write_bytes(png)
        frame = {"scale": 2, "page": page, "rect": [0, 0, *size], "offset": [0, 0], "size": size}
        return {"source": natural, "frames": [frame]}
