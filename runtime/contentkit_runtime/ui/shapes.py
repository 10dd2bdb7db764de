"""Draws smooth panels and icons. The default font has no stars or arrows, so they are shapes."""

from __future__ import annotations

import math
from collections.abc import Callable

import pygame

from contentkit_runtime.settings import Color

# pygame does not smooth filled shapes, so they are drawn this many times too large and reduced.
OVERSAMPLE = 4
_Outline = list[tuple[float, float]]
_STAR = [
    (0.5 + radius * math.sin(turn * math.pi / 5), 0.54 - radius * math.cos(turn * math.pi / 5))
    for turn, radius in enumerate((0.52, 0.25) * 5)
]
_POLYGONS: dict[str, _Outline] = {
    "star": _STAR,
    "ship": [(0, 0.15), (1, 0.5), (0, 0.85), (0.2, 0.5)],
    "forward": [(0.38, 0.08), (0.22, 0.24), (0.48, 0.5), (0.22, 0.76), (0.38, 0.92), (0.8, 0.5)],
    "tick": [(0.02, 0.55), (0.18, 0.39), (0.38, 0.59), (0.82, 0.13), (0.98, 0.29), (0.38, 0.91)],
    "back": [(0.62, 0.08), (0.78, 0.24), (0.52, 0.5), (0.78, 0.76), (0.62, 0.92), (0.2, 0.5)],
}


def panel(
    size: tuple[int, int], color: Color, alpha: int, radius: int, edge: int
) -> pygame.Surface:
    """A rounded rectangle: filled, or only its outline if `edge` is not 0."""
    width, height = size
    radius = min(radius, width // 2, height // 2)
    surface = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(surface, (*color, alpha), surface.get_rect(), edge)
    if radius < 1:
        return surface

    def disc(large: pygame.Surface, side: int) -> None:
        pygame.draw.circle(
            large, (*color, alpha), (side / 2, side / 2), side / 2, edge * OVERSAMPLE
        )

    corners = _smooth(2 * radius, color, disc)
    for x, from_x in ((0, 0), (width - radius, radius)):
        for y, from_y in ((0, 0), (height - radius, radius)):
            surface.fill((0, 0, 0, 0), (x, y, radius, radius))
            surface.blit(corners, (x, y), (from_x, from_y, radius, radius), pygame.BLEND_RGBA_ADD)
    return surface


def icon(name: str, side: int, color: Color) -> pygame.Surface:
    def draw(large: pygame.Surface, unit: int) -> None:
        def box(x: float, y: float, w: float, h: float) -> pygame.Rect:
            return pygame.Rect(x * unit, y * unit, w * unit, h * unit)

        def polygon(outline: _Outline) -> None:
            pygame.draw.polygon(large, color, [(x * unit, y * unit) for x, y in outline])

        hole = (*color, 0)
        if name == "padlock":
            pygame.draw.rect(large, color, box(0.25, 0.02, 0.5, 0.7), unit // 9, unit // 4)
            pygame.draw.rect(large, color, box(0.12, 0.42, 0.76, 0.56), 0, unit // 9)
            pygame.draw.rect(large, hole, box(0.44, 0.56, 0.12, 0.28), 0, unit // 16)
        elif name in ("minus", "plus"):
            pygame.draw.rect(large, color, box(0.1, 0.4, 0.8, 0.2))
            if name == "plus":
                pygame.draw.rect(large, color, box(0.4, 0.1, 0.2, 0.8))
        elif name == "cross":
            polygon([(0.24, 0.1), (0.9, 0.76), (0.76, 0.9), (0.1, 0.24)])
            polygon([(0.76, 0.1), (0.9, 0.24), (0.24, 0.9), (0.1, 0.76)])
        elif name == "warning":
            polygon([(0.5, 0.05), (1, 0.93), (0, 0.93)])
            pygame.draw.rect(large, hole, box(0.455, 0.34, 0.09, 0.34), 0, unit // 20)
            pygame.draw.ellipse(large, hole, box(0.445, 0.74, 0.11, 0.11))
        else:
            polygon(_POLYGONS[name])

    return _smooth(side, color, draw)


def _smooth(side: int, color: Color, draw: Callable[[pygame.Surface, int], None]) -> pygame.Surface:
    large = pygame.Surface((side * OVERSAMPLE, side * OVERSAMPLE), pygame.SRCALPHA)
    # Clear pixels take the shape's colour, or its edge would darken as it is reduced.
    large.fill((*color, 0))
    draw(large, side * OVERSAMPLE)
    return pygame.transform.smoothscale(large, (side, side))
