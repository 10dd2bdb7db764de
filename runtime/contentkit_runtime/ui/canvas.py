"""Draws in game space onto the window's own pixels, so that any size of window is sharp."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Literal

import pygame

from contentkit_runtime.geometry import Point, Rect, Viewport, cover_scale, fit_scale, scale_size
from contentkit_runtime.pack import Pack, PackError
from contentkit_runtime.settings import Color, Settings
from contentkit_runtime.text import TextStyle, fit
from contentkit_runtime.ui import shapes
from contentkit_runtime.ui.sprites import Sprites
from contentkit_runtime.ui.typeface import Typeface

# What has been drawn is kept for the next frame, up to this many screenfuls of pixels.
CACHED_SCREENS = 16
# Turned sprites are kept at every so many degrees.
TURN_STEP = 4


class Canvas:
    def __init__(self, settings: Settings, pack: Pack | None) -> None:
        self.settings = settings
        self._sprites = Sprites(pack) if pack else None
        self._typeface = Typeface(pack)
        self.metrics = self._typeface.metrics
        self._surface = pygame.Surface((1, 1))
        self._view = Viewport(settings.size, (0, 0, 1, 1))
        self._cache: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._cached_pixels = 0
        self._origin = 0, 0
        self._tint: tuple[Color, pygame.Surface] | None = None

    @property
    def sprites(self) -> Sprites:
        if self._sprites is None:
            raise PackError("There is no pack to take pictures from.")
        return self._sprites

    def begin(self, window: pygame.Surface, view: Viewport) -> None:
        """Start a frame. Nothing drawn after this can reach the bars."""
        if view != self._view:
            self._cache.clear()
            self._cached_pixels, self._tint = 0, None
        if view.area[2:] != window.get_size():
            window.fill((0, 0, 0))
        self._surface, self._view = window.subsurface(view.area), view
        self._origin = 0, 0

    def cover_bars(self) -> None:
        """Let the rest of this frame reach the whole window."""
        if window := self._surface.get_parent():
            self._surface, self._origin = window, self._view.area[:2]

    def _pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        x, y, w, h = self._view.pixels(rect)
        return x + self._origin[0], y + self._origin[1], w, h

    def _around(self, centre: Point, image: pygame.Surface) -> tuple[int, int]:
        """Where a moving image goes. Rounding its edges instead would make it pulse."""
        x, y, _, _ = self._pixels(Rect(*centre, 0, 0))
        return x - image.get_width() // 2, y - image.get_height() // 2

    def fill(self, color: Color) -> None:
        self._surface.fill(color)

    def tint(self, color: Color) -> None:
        """Multiply all that has been drawn by `color`."""
        if color == (255, 255, 255):
            return
        if self._tint is None or self._tint[0] != color:
            sheet = self._tint[1] if self._tint else self._surface.copy()
            sheet.fill(color)
            self._tint = color, sheet
        # A multiply blit is three times as fast as a multiply fill.
        self._surface.blit(self._tint[1], (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    def image(self, name: str, rect: Rect, *, grey: bool = False) -> None:
        x, y, w, h = self._pixels(rect)

        def make() -> pygame.Surface:
            image = self.sprites.render(name, (w, h), self._view.scale)
            return pygame.transform.grayscale(image) if grey else image

        image = self._cached((name, w, h, grey), make)
        self._surface.blit(image, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

    def sprite(self, name: str, centre: Point, width: float, degrees: float = 0) -> None:
        """Draw an image about its centre, turned anticlockwise."""
        natural, scale = self.sprites.natural_size(name), self._view.scale
        size = scale_size(natural, width * scale / natural[0])
        image = upright = self._cached((name, size), lambda: self.sprites.render(name, size, scale))
        if turn := round(degrees / TURN_STEP) * TURN_STEP % 360:
            image = self._cached(
                (name, size, turn), lambda: pygame.transform.rotozoom(upright, turn, 1)
            )
        self._surface.blit(
            image, self._around(centre, image), special_flags=pygame.BLEND_PREMULTIPLIED
        )

    def layer(self, name: str, shift: float) -> None:
        """Draw an image as high as the screen, repeated sideways and moved left by `shift`."""
        natural, scale = self.sprites.natural_size(name), self._view.scale
        size = scale_size(natural, self._surface.get_height() / natural[1])
        image = self._cached((name, "layer"), lambda: self.sprites.render_layer(name, size, scale))
        for x in range(-(round(shift * scale) % size[0]), self._surface.get_width(), size[0]):
            self._surface.blit(image, (x, 0))

    def disc(
        self, centre: Point, radius: float, color: Color, *, alpha: int = 255, edge: float = 0
    ) -> None:
        """A circle, or its outline. `edge` is counted in gaps."""
        scale = self._view.scale
        side, width = max(2, 2 * round(radius * scale)), edge * self.settings.gap * scale
        look = ((side, side), color, alpha, side // 2, max(1, round(width)) if edge else 0)
        image = self._cached(look, lambda: shapes.panel(*look))
        self._surface.blit(image, self._around(centre, image))

    def picture(self, name: str, box: Rect) -> None:
        """Draw an image as large as fits in `box`, keeping its shape."""
        size = self.sprites.natural_size(name)
        self.image(name, box.centred(size, fit_scale(size, box.size)))

    def background(self, name: str | None, color: Color) -> None:
        """Cover the screen with an image, keeping its shape, over a plain colour."""
        if name is None:
            self.fill(color)
            return

        def make() -> pygame.Surface:
            size, screen = self.sprites.natural_size(name), self.settings.screen
            x, y, w, h = self._pixels(screen.centred(size, cover_scale(size, screen.size)))
            flat = self._surface.copy()
            flat.fill(color)
            image = self.sprites.render(name, (w, h), self._view.scale)
            flat.blit(image, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)
            return flat

        self._surface.blit(self._cached((name, color), make), (0, 0))

    def panel(
        self, rect: Rect, color: Color, *, alpha: int = 255, radius: float = 2, edge: float = 0
    ) -> None:
        """A rounded rectangle, or its outline. `radius` and `edge` are counted in gaps."""
        x, y, w, h = self._pixels(rect)
        gap = self.settings.gap * self._view.scale
        look = ((w, h), color, alpha, round(radius * gap), max(1, round(edge * gap)) if edge else 0)
        self._surface.blit(self._cached(look, lambda: shapes.panel(*look)), (x, y))

    def icon(self, name: str, box: Rect, color: Color) -> None:
        x, y, side, _ = self._pixels(box.centred((1, 1), min(box.size)))
        image = self._cached((name, side, color), lambda: shapes.icon(name, side, color))
        self._surface.blit(image, (x, y))

    def text(
        self,
        text: str,
        box: Rect,
        style: TextStyle,
        color: Color,
        align: Literal["centre", "left", "right"] = "centre",
    ) -> None:
        """Wrap `text` to the width of `box`, and centre the lines on its height."""
        lines, style = fit(text, self.metrics, style, box.w)
        size = round(style.size * self._view.scale)
        top = box.centre[1] - len(lines) * style.line_height / 2
        for number, line in enumerate(lines):
            row = Rect(box.x, top + number * style.line_height, box.w, style.line_height)
            x, y, w, h = self._pixels(row)
            image = self._line(line, size, color, w)
            if align != "left":
                x += (w - image.get_width()) // (2 if align == "centre" else 1)
            self._surface.blit(image, (x, y + (h - image.get_height() + 1) // 2))

    def _line(self, line: str, size: int, color: Color, width: int) -> pygame.Surface:
        look = (line, size, color, width)
        return self._cached(look, lambda: self._typeface.render(*look))

    def _cached(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        image = self._cache[key] = make()
        self._cached_pixels += _area(image)
        while (
            self._cached_pixels > CACHED_SCREENS * self._view.area[2] * self._view.area[3]
            and len(self._cache) > 1
        ):
            self._cached_pixels -= _area(self._cache.popitem(last=False)[1])
        return image


def _area(surface: pygame.Surface) -> int:
    return surface.get_width() * surface.get_height()
