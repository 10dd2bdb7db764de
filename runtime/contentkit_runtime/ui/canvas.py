"""Draws in game space onto the window's own pixels, so that any size of window is sharp."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Literal

import pygame

from contentkit_runtime.geometry import (
    Point,
    Rect,
    Size,
    Viewport,
    cover_scale,
    fit_scale,
    scale_size,
)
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
        self._seconds = 0.0
        self._animated: set[str] = set()
        self._animated_in: dict[Hashable, list[str]] = {}

    @property
    def sprites(self) -> Sprites:
        if self._sprites is None:
            raise PackError("There is no pack to take pictures from.")
        return self._sprites

    def begin(self, window: pygame.Surface, view: Viewport, seconds: float = 0) -> None:
        """Start a frame, `seconds` into all animations. Nothing after this can reach the bars."""
        if view != self._view:
            self._cache.clear()
            self._cached_pixels, self._tint = 0, None
        if view.area[2:] != window.get_size():
            window.fill((0, 0, 0))
        self._surface, self._view = window.subsurface(view.area), view
        self._origin, self._seconds = (0, 0), seconds

    def hold(self, scene_names: Iterable[str]) -> None:
        """Keep the art of these places and courses, and no others. Call it after `begin`."""
        if self._sprites:
            self._sprites.hold(scene_names, self._view.scale)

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
        name = self._frame(name)
        x, y, w, h = self._pixels(rect)

        def make() -> pygame.Surface:
            image = self.sprites.render(name, (w, h), self._view.scale)
            return pygame.transform.grayscale(image) if grey else image

        image = self._cached((name, w, h, grey), make)
        self._surface.blit(image, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

    def sprite(self, name: str, centre: Point, width: float, degrees: float = 0) -> None:
        """Draw an image with its pivot at `centre`, turned anticlockwise about it."""
        name = self._frame(name)
        natural, scale = self.sprites.natural_size(name), self._view.scale
        size = scale_size(natural, width * scale / natural[0])
        image = upright = self._cached((name, size), lambda: self.sprites.render(name, size, scale))
        if turn := round(degrees / TURN_STEP) * TURN_STEP % 360:
            image = self._cached(
                (name, size, turn), lambda: pygame.transform.rotozoom(upright, turn, 1)
            )
        if (pivot := self.sprites.pivot(name)) != (0.5, 0.5):
            arm = pygame.Vector2((0.5 - pivot[0]) * size[0], (0.5 - pivot[1]) * size[1])
            arm = arm.rotate(-turn) / scale
            centre = centre[0] + arm.x, centre[1] + arm.y
        self._surface.blit(
            image, self._around(centre, image), special_flags=pygame.BLEND_PREMULTIPLIED
        )

    def layer(self, name: str, shift: float) -> None:
        """Draw an image as high as the screen, repeated sideways and moved left by `shift`."""
        name = self._frame(name)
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
        self.image(name, self._shaped(name, box, fit_scale))

    def _shaped(self, name: str, box: Rect, scale: Callable[[Size, Size], float]) -> Rect:
        """A nine-slice has no shape of its own, and fills the box."""
        size = self.sprites.natural_size(name)
        return box if self.sprites.is_nine_slice(name) else box.centred(size, scale(size, box.size))

    def background(self, name: str | None, color: Color) -> None:
        """Cover the screen with an image, keeping its shape, over a plain colour."""
        if name is None:
            self.fill(color)
            return

        def draw() -> None:
            self.fill(color)
            frame = self._frame(name)
            x, y, w, h = self._pixels(self._shaped(frame, self.settings.screen, cover_scale))
            image = self.sprites.render(frame, (w, h), self._view.scale)
            self._surface.blit(image, (x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

        self.still((name, color), draw)

    def still(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Cover the screen with what `draw` draws, which is kept under `key` as one picture.

        If that shows animations, each combination of their frames is a picture of its own.
        """

        def make() -> pygame.Surface:
            outer, self._animated = self._animated, set()
            draw()
            self._animated_in[key], self._animated = sorted(self._animated), outer
            return self._surface.copy()

        first = None if key in self._animated_in else make()
        frames = tuple(map(self._frame, self._animated_in[key]))
        self._surface.blit(self._cached(("still", key, frames), lambda: first or make()), (0, 0))

    def _frame(self, name: str) -> str:
        animation = self.sprites.animation(name)
        if animation is None:
            return name
        self._animated.add(name)
        return animation.frame_at(self._seconds)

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
