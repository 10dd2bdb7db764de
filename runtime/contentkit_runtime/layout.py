"""Where things stand on each screen, in game space. The baker sizes art by the same rules."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from contentkit_runtime.geometry import Rect, Size, cover_scale, fit_scale
from contentkit_runtime.model import Game, Marker, Menu, TileMap
from contentkit_runtime.settings import Settings
from contentkit_runtime.text import FontMetrics, fit


@dataclass(frozen=True)
class ImageUse:
    """A place where content draws an image: inside `box`, or covering it."""

    image: str
    box: Size
    mode: Literal["fit", "cover"]

    def scale(self, natural: Size) -> float:
        return (fit_scale if self.mode == "fit" else cover_scale)(natural, self.box)


def image_uses(game: Game, token_images: Iterable[str]) -> Iterator[ImageUse]:
    settings = game.settings
    picture = settings.layout["question"]["picture"].size
    backgrounds = [game.map_image, settings.info_background]
    for place in game.places:
        backgrounds.append(place.image)
        for marker in (place.marker, *(each.marker for each in place.interactions)):
            yield ImageUse(marker.icon, (marker.width, math.inf), "fit")
        for interaction in place.interactions:
            yield ImageUse(interaction.image, picture, "fit")
    for screen in game.screens.values():
        if isinstance(screen, Menu):
            backgrounds.append(screen.background)
            if screen.tile_map:
                cell = tile_size(screen.tile_map, settings)
                for tile in screen.tile_map.tiles.values():
                    yield from (ImageUse(frame, cell, "cover") for frame in tile.frames)
    yield from (ImageUse(image, settings.size, "cover") for image in backgrounds if image)
    for image in token_images:
        yield ImageUse(image, settings.layout["infoBox"]["image"].size, "fit")


def tile_size(tile_map: TileMap, settings: Settings) -> Size:
    return settings.size[0] / len(tile_map.grid[0]), settings.size[1] / len(tile_map.grid)


def marker_icon(marker: Marker, natural: Size, settings: Settings) -> Rect:
    width, height = settings.size
    return Rect(
        width * (1 - marker.right / 100) - marker.width,
        height * marker.top / 100,
        marker.width,
        marker.width * natural[1] / natural[0],
    )


def marker_label(
    icon: Rect, text: str, note_width: float, metrics: FontMetrics, settings: Settings
) -> Rect:
    """The plate under an icon: its text, over a note if `note_width` is not 0."""
    gap, style = settings.gap, settings.styles["marker"]
    lines, style = fit(text, metrics, style, max(icon.w, settings.size[0] / 5))
    width = max([note_width, *(metrics.width(line, style.size) for line in lines)]) + 6 * gap
    height = len(lines) * style.line_height + 2 * gap
    if note_width:
        height += settings.styles["markerNote"].line_height
    label = Rect(icon.centre[0] - width / 2, icon.bottom + gap / 2, width, height)
    # A marker that is off the screen must not be rescued by its label.
    visible = icon.overlap(settings.screen)
    return label.kept_inside(settings.screen.inset(gap, gap)) if visible else label


def answer_cells(count: int, settings: Settings) -> list[Rect]:
    """The answers' buttons, down each column in turn."""
    area, gap = settings.layout["question"]["answers"], 1.5 * settings.gap
    columns = math.ceil(count / settings.numbers["answersPerColumn"])
    rows = math.ceil(count / columns)
    width = (area.w - 2 * gap * (columns - 1)) / columns
    height = min((area.h - gap * (rows - 1)) / rows, area.h / 3)
    top = area.centre[1] - (rows * (height + gap) - gap) / 2
    return [
        Rect(area.x + column * (width + 2 * gap), top + row * (height + gap), width, height)
        for column, row in (divmod(index, rows) for index in range(count))
    ]


def answer_text(cell: Rect, settings: Settings) -> Rect:
    """The part of an answer's button that is right of its tick."""
    gap = settings.gap
    return Rect(cell.x + 10 * gap, cell.y, cell.w - 12 * gap, cell.h)


def menu_rows(count: int, settings: Settings) -> list[Rect]:
    area = settings.layout["menu"]["items"]
    height = min(settings.styles["menuItem"].line_height * 1.35, area.h / count)
    return [Rect(area.x, area.y + row * height, area.w, height) for row in range(count)]


def info_buttons(count: int, settings: Settings) -> list[tuple[Rect, Rect]]:
    """Each button and its text. One or three keep the pair's size and gap, centred."""
    box = settings.layout["infoBox"]
    first, text, second = box["firstButton"], box["firstButtonText"], box["secondButton"]
    if count == 2:
        return [(first, text), (second, box["secondButtonText"])]
    pitch = first.w + box["separator"].w
    start = (first.x + second.right) / 2 - (count * pitch - box["separator"].w) / 2
    shifts = (start + index * pitch - first.x for index in range(count))
    return [(first.moved(shift, 0), text.moved(shift, 0)) for shift in shifts]
