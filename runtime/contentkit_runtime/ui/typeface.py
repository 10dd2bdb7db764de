"""Renders lines of text in one font, at whatever size the window needs."""

from __future__ import annotations

import io
import string
from importlib import resources
from pathlib import Path

import pygame

from contentkit_runtime.pack import Pack
from contentkit_runtime.settings import Color
from contentkit_runtime.text import FontMetrics


class Typeface:
    """The pack's font or, for the error screen of a pack that will not open, pygame's own."""

    def __init__(self, pack: Pack | None) -> None:
        pygame.font.init()
        self._sizes: dict[int, pygame.font.Font] = {}
        if pack:
            path = pack.path(pack.manifest["fonts"][pack.game.settings.font]["file"])
        else:
            path = Path(str(resources.files("pygame") / pygame.font.get_default_font()))
        # Held in memory, because a build may delete the file while the game runs.
        self._data = path.read_bytes()
        self.metrics = pack.metrics if pack else self._measure()

    def render(self, line: str, size: int, color: Color, max_width: int) -> pygame.Surface:
        line = line.replace("\0", " ")
        font = self._font(size)
        if font.size(line)[0] == 0:
            return pygame.Surface((0, 0))
        image = font.render(line, True, color)
        if image.get_width() > max_width:
            # Hinting makes a line a little wider than its advances promised.
            image = pygame.transform.smoothscale(image, (max_width, image.get_height()))
        return image

    def _font(self, size: int) -> pygame.font.Font:
        size = max(1, size)
        if size not in self._sizes:
            self._sizes[size] = pygame.font.Font(io.BytesIO(self._data), size)
        return self._sizes[size]

    def _measure(self) -> FontMetrics:
        em = 200
        advances = {each: self._font(em).size(each)[0] / em for each in string.printable}
        return FontMetrics(advances, advances["M"])
