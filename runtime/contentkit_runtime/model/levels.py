"""Courses, their rules, and their levels of both kinds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from contentkit_runtime.model.marker import Marker, read_marker
from contentkit_runtime.settings import Data, Settings, read_defaults

Vector = tuple[float, float, float]
Range = tuple[float, float]
_Record = TypeVar("_Record")


@dataclass(frozen=True)
class Look:
    """An image, or frames shown in turn. `spin` is in degrees a second, anticlockwise."""

    frames: tuple[str, ...]
    fps: float = 10
    spin: float = 0


@dataclass(frozen=True)
class HudSettings:
    owner: str
    show_help: bool
    banner_seconds: float


@dataclass(frozen=True)
class ShooterRules:
    """Lengths are in the units of `field`, and speeds in those units a second."""

    field: tuple[float, float]
    health: int
    energy: int
    energy_seconds: float
    shot_cost: int
    cooldown: float
    ship_x: float
    ship_radius: float
    ship_width: float
    ship_speed: float
    bullet_speed: float
    bullet_radius: float
    bullet_damage: int
    enemy_radius: tuple[float, ...]
    enemy_speed: tuple[float, ...]
    damage_offset: int
    damage_divisor: int
    destroyed_base: int
    clear_bonus: int
    pickup_radius: float
    pickup_speed: float
    rest_seconds: float


@dataclass(frozen=True)
class GolfRules:
    """The field is centred on 0: x runs right, y up the top view, z up the side view."""

    field: Vector
    gravity: float
    softening: float
    rock_radius: float
    rock_seconds: float
    escape_margin: float
    mass: int
    least_mass: int
    most_mass: int
    mass_step: int
    hole_radius: float
    hole_radius_per_mass: float
    intervals: tuple[float, ...]
    countdown: int
    delivery_points: int
    clear_bonus: int
    rest_seconds: float

    @property
    def masses(self) -> range:
        return range(self.least_mass, self.most_mass + 1, self.mass_step)

    @property
    def reach(self) -> tuple[int, ...]:
        """How far from the middle a hole can stand, along each axis."""
        return tuple(int(side / 2) for side in self.field)

    def horizon(self, mass: float) -> float:
        """The radius within which a hole swallows."""
        return self.hole_radius + self.hole_radius_per_mass * mass


@dataclass(frozen=True)
class Gun:
    every: float
    speed: float = 260
    damage: int = 1
    aimed: bool = False
    image: Look | None = None


@dataclass(frozen=True)
class EnemyKind:
    id: str
    image: Look | None = None
    gun: Gun | None = None


@dataclass(frozen=True)
class PickupKind:
    id: str
    effect: str
    image: Look | None = None
    amount: int = 3
    seconds: float = 8
    bullets: int = 3
    cooldown: float = 0.4
    shot_cost: int = 0


@dataclass(frozen=True)
class Wave:
    enemies: tuple[EnemyKind, ...]
    every: float
    at: float = 0
    until: float | None = None
    size: Range = (1, 5)
    speed: Range = (1, 5)
    height: Range = (0, 100)
    direction: Range = (-15, 15)


@dataclass(frozen=True)
class Drop:
    pickup: PickupKind
    at: float
    height: Range = (15, 85)


@dataclass(frozen=True)
class Boss:
    enemy: EnemyKind
    text: str
    hit_points: int
    radius: float = 80
    speed: float = 70
    points: int = 100
    music: str | None = None


@dataclass(frozen=True)
class Layer:
    image: str
    speed: float = 0


@dataclass(frozen=True, kw_only=True)
class Level:
    id: str
    text: str
    before: str | None = None
    after: str | None = None
    music: str | None = None


@dataclass(frozen=True, kw_only=True)
class ShooterLevel(Level):
    seconds: float
    waves: tuple[Wave, ...] = ()
    pickups: tuple[Drop, ...] = ()
    boss: Boss | None = None
    layers: tuple[Layer, ...] = ()
    refill_health: bool = False


@dataclass(frozen=True)
class Chute:
    at: Vector
    velocity: Vector


@dataclass(frozen=True)
class Ball:
    """A goal or an obstacle."""

    at: Vector
    radius: float
    image: Look | None = None


@dataclass(frozen=True)
class Hole:
    at: Vector
    mass: int


@dataclass(frozen=True, kw_only=True)
class GolfLevel(Level):
    chute: Chute
    goal: Ball
    hint: str = ""
    quota: int = 3
    misses: int = 5
    holes: int = 3
    interval: float = 2.2
    obstacles: tuple[Ball, ...] = ()
    solution: tuple[Hole, ...] | None = None
    background: str | None = None


@dataclass(frozen=True)
class Course:
    """Its levels are all of one kind. `art` holds the looks that they share, by role."""

    id: str
    text: str
    levels: tuple[Level, ...]
    shooter: ShooterRules
    golf: GolfRules
    art: Mapping[str, Look]
    hud: HudSettings | None
    place: str | None = None
    marker: Marker | None = None
    required_stars: int = 0
    victory: str | None = None
    defeat: str | None = None
    music: str | None = None

    @property
    def kind(self) -> str:
        return "golf" if isinstance(self.levels[0], GolfLevel) else "shooter"


def read_courses(
    definitions: Mapping[str, list[Data]], settings: Settings
) -> tuple[dict[str, Course], dict[str, Course]]:
    """The courses, and a course of one for each level that none holds."""
    enemies = {each["id"]: _enemy(each) for each in definitions.get("enemy", ())}
    pickups = {each["id"]: _record(PickupKind, each) for each in definitions.get("pickup", ())}
    levels: dict[str, Level] = {
        each["id"]: read_golf_level(each)
        if each["kind"] == "golf"
        else _shooter(each, enemies, pickups)
        for each in definitions.get("level", ())
    }
    courses = {
        each["id"]: _course(each, levels, settings) for each in definitions.get("course", ())
    }
    held = {level.id for course in courses.values() for level in course.levels}
    loose = (
        {"id": id, "text": level.text, "levels": [id]}
        for id, level in levels.items()
        if id not in held
    )
    return courses, {str(each["id"]): _course(each, levels, settings) for each in loose}


def read_golf_rules(course: Data) -> GolfRules:
    return _record(GolfRules, _with_defaults(course, "golf"))


def read_golf_level(data: Data) -> GolfLevel:
    solution = data.get("solution")
    return _record(
        GolfLevel,
        data,
        chute=_record(Chute, data["chute"]),
        goal=_record(Ball, data["goal"]),
        obstacles=tuple(_record(Ball, each) for each in data.get("obstacles", ())),
        solution=None if solution is None else tuple(_record(Hole, each) for each in solution),
    )


def _with_defaults(course: Data, key: str) -> Data:
    return {**read_defaults("course_defaults.json")[key], **course.get(key, {})}


def _course(data: Data, levels: Mapping[str, Level], settings: Settings) -> Course:
    hud = _with_defaults(data, "hud")
    return _record(
        Course,
        data,
        levels=tuple(levels[id] for id in data["levels"]),
        shooter=_record(ShooterRules, _with_defaults(data, "shooter")),
        golf=read_golf_rules(data),
        art={role: _look(each) for role, each in data.get("art", {}).items()},
        hud=_record(HudSettings, hud) if hud.get("show", True) else None,
        marker=read_marker(data, settings) if "place" in data else None,
    )


def _enemy(data: Data) -> EnemyKind:
    return _record(EnemyKind, data, gun=_record(Gun, data["gun"]) if "gun" in data else None)


def _shooter(
    data: Data, enemies: Mapping[str, EnemyKind], pickups: Mapping[str, PickupKind]
) -> ShooterLevel:
    boss = data.get("boss")
    return _record(
        ShooterLevel,
        data,
        waves=tuple(
            _record(Wave, each, enemies=tuple(enemies[id] for id in each["enemies"]))
            for each in data.get("waves", ())
        ),
        pickups=tuple(
            _record(Drop, each, pickup=pickups[each["pickup"]]) for each in data.get("pickups", ())
        ),
        boss=_record(Boss, boss, enemy=enemies[boss["enemy"]]) if boss else None,
        layers=tuple(Layer(**each) for each in data.get("layers", ())),
    )


def _look(data: str | Data) -> Look:
    return Look((data,)) if isinstance(data, str) else _record(Look, data)


def _record(kind: type[_Record], data: Data, **given: Any) -> _Record:
    """Fill a record's fields from the keys of the same names in camel case."""
    for field in fields(kind):  # type: ignore[arg-type]
        key = re.sub("_(.)", lambda found: found[1].upper(), field.name)
        if key not in data or field.name in given:
            continue
        value = _look(data[key]) if key == "image" else data[key]
        if field.type == "Range" and not isinstance(value, list):
            value = [value, value]
        given[field.name] = tuple(value) if isinstance(value, list) else value
    return kind(**given)
