"""Every image that content draws, how large, and where. The baker sizes and groups art by this."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from contentkit_runtime.geometry import Size, cover_scale, fit_scale
from contentkit_runtime.layout import field_rect, tile_size
from contentkit_runtime.model.game import Game
from contentkit_runtime.model.levels import Course, GolfLevel, Level, Look, ShooterLevel
from contentkit_runtime.model.screens import Menu
from contentkit_runtime.pack import SHARED
from contentkit_runtime.settings import Settings

# How wide each thing is drawn, in radii of the circle with which it collides.
DRAWN_RADII = {"body": 2.2, "bullet": 4, "explosion": 3.2, "hole": 4, "rock": 3, "ball": 2}
BOLT_WIDTH = 22
CHUTE_WIDTH = 64


@dataclass(frozen=True)
class ImageUse:
    """A place where content draws an image: inside `box`, or covering it."""

    image: str
    box: Size
    mode: Literal["fit", "cover"]
    group: str = SHARED

    def scale(self, natural: Size) -> float:
        return (fit_scale if self.mode == "fit" else cover_scale)(natural, self.box)


def image_uses(game: Game, token_images: Iterable[str]) -> Iterator[ImageUse]:
    settings = game.settings
    picture = settings.layout["question"]["picture"].size
    backgrounds = [game.map_image, settings.info_background]
    for place in game.places:
        group = f"place/{place.id}"
        yield ImageUse(place.marker.icon, (place.marker.width, math.inf), "fit")
        yield ImageUse(place.image, settings.size, "cover", group)
        markers = [each.marker for each in place.interactions]
        for marker in (*markers, *filter(None, (each.marker for each in place.courses))):
            yield ImageUse(marker.icon, (marker.width, math.inf), "fit", group)
        for interaction in place.interactions:
            yield ImageUse(interaction.image, picture, "fit", group)
    for course in (*game.courses.values(), *game.drafts.values()):
        yield from (
            replace(use, group=f"course/{course.id}") for use in course_uses(course, settings)
        )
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


def course_uses(course: Course, settings: Settings) -> Iterator[ImageUse]:
    _, scale = field_rect(course, settings)
    for level in course.levels:
        for look, width in looks_in(level, course):
            yield from (ImageUse(frame, (width * scale, math.inf), "fit") for frame in look.frames)
        if isinstance(level, ShooterLevel):
            for layer in level.layers:
                yield ImageUse(layer.image, (math.inf, settings.size[1]), "fit")
        elif isinstance(level, GolfLevel) and level.background:
            yield ImageUse(level.background, settings.size, "cover")


def looks_in(level: Level, course: Course) -> list[tuple[Look, float]]:
    """Each look of a level at each width, in field units, at which it can be drawn."""
    looks = (
        _shooter_looks(level, course)
        if isinstance(level, ShooterLevel)
        else _golf_looks(level, course)
    )
    return [(look, width) for look, width in dict.fromkeys(looks) if look]


def _shooter_looks(level: ShooterLevel, course: Course) -> Iterator[tuple[Look | None, float]]:
    rules, art = course.shooter, course.art
    yield art.get("ship"), rules.ship_width
    yield art.get("bullet"), rules.bullet_radius * DRAWN_RADII["bullet"]
    enemies = [
        (kind, radius)
        for wave in level.waves
        for kind in wave.enemies
        for radius in rules.enemy_radius[int(min(wave.size)) - 1 : int(max(wave.size))]
    ]
    enemies += [(level.boss.enemy, level.boss.radius)] if level.boss else []
    for kind, radius in enemies:
        yield kind.image, radius * DRAWN_RADII["body"]
        yield kind.gun.image if kind.gun else None, BOLT_WIDTH
    for radius in (rules.bullet_radius, 2 * rules.ship_radius, *(each for _, each in enemies)):
        yield art.get("explosion"), radius * DRAWN_RADII["explosion"]
    for drop in level.pickups:
        yield drop.pickup.image, rules.pickup_radius * DRAWN_RADII["body"]


def _golf_looks(level: Level, course: Course) -> Iterator[tuple[Look | None, float]]:
    assert isinstance(level, GolfLevel)
    rules, art = course.golf, course.art
    yield art.get("chute"), CHUTE_WIDTH
    yield art.get("rock"), rules.rock_radius * DRAWN_RADII["rock"]
    yield level.goal.image or art.get("goal"), level.goal.radius * DRAWN_RADII["body"]
    for obstacle in level.obstacles:
        yield obstacle.image or art.get("obstacle"), obstacle.radius * DRAWN_RADII["ball"]
    for mass in rules.masses:
        yield art.get("hole"), rules.horizon(mass) * DRAWN_RADII["hole"]
