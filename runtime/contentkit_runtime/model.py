"""The game as frozen records, built from the compiled definitions of a manifest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from contentkit_runtime.settings import Color, Settings, parse_color

Data = Mapping[str, Any]


@dataclass(frozen=True)
class Marker:
    """`right` and `top` are percent of the screen; `width` is game pixels."""

    text: str
    icon: str
    right: float
    top: float
    width: float


@dataclass(frozen=True)
class Answer:
    id: str
    text: str
    correct: bool
    response: str


@dataclass(frozen=True)
class Hint:
    id: str
    text: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Interaction:
    id: str
    marker: Marker
    required_stars: int
    heading: str
    instruction: str
    image: str
    answers: tuple[Answer, ...]
    hints: tuple[Hint, ...]


@dataclass(frozen=True)
class Place:
    id: str
    marker: Marker
    required_stars: int
    image: str
    interactions: tuple[Interaction, ...]


@dataclass(frozen=True)
class Choice:
    """A menu item or an info box button."""

    label: str
    action: str
    screen: str | None = None


@dataclass(frozen=True)
class Tile:
    frames: tuple[str, ...]
    seconds: float


@dataclass(frozen=True)
class TileMap:
    tiles: Mapping[str, Tile]
    grid: tuple[str, ...]


@dataclass(frozen=True)
class Menu:
    id: str
    title: str
    items: tuple[Choice, ...]
    background: str | None = None
    tile_map: TileMap | None = None


@dataclass(frozen=True)
class InfoBox:
    id: str
    token: str | None
    main: str
    extra: str
    buttons: tuple[Choice, ...]


Screen = Menu | InfoBox


@dataclass(frozen=True)
class DayCycle:
    """`tints` are (point in the cycle from 0 to 1, colour), in order."""

    seconds: float
    tints: tuple[tuple[float, Color], ...]

    def tint(self, seconds: float) -> Color:
        """The colour at a time: tints blend into one another, and the last into the first."""
        now = seconds / self.seconds % 1
        first, last = self.tints[0], self.tints[-1]
        ring = ((last[0] - 1, last[1]), *self.tints, (first[0] + 1, first[1]))
        (start, old), (end, new) = next(p for p in pairwise(ring) if p[0][0] <= now < p[1][0])
        share = (now - start) / (end - start)
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(old, new, strict=True))
        return red, green, blue


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    settings: Settings
    map_image: str | None
    places: tuple[Place, ...]
    screens: Mapping[str, Screen]
    start: Screen
    ending: str | None
    day_cycle: DayCycle | None


def read_game(game: Data, definitions: Mapping[str, list[Data]]) -> Game:
    settings = Settings.from_data(game)
    interactions: dict[str, list[Interaction]] = defaultdict(list)
    for data in definitions.get("interaction", ()):
        interactions[data["place"]].append(_interaction(data, settings))
    places = tuple(
        Place(
            data["id"],
            _marker(data, settings),
            data.get("requiredStars", 0),
            data["image"],
            tuple(interactions[data["id"]]),
        )
        for data in definitions.get("place", ())
    )
    screens = read_screens(definitions.get("screen", []), game, settings)
    return Game(
        name=game["name"],
        title=game["title"],
        settings=settings,
        map_image=game.get("map", {}).get("image"),
        places=places,
        screens=screens,
        start=start_screen(game, screens, settings),
        ending=game.get("ending"),
        day_cycle=_day_cycle(game["dayNight"]) if "dayNight" in game else None,
    )


def read_screens(screens: list[Data], game: Data, settings: Settings) -> dict[str, Screen]:
    return {
        data["id"]: _menu(data, game) if data["kind"] == "menu" else _info_box(data, settings)
        for data in screens
    }


def routes_from(start: Screen, screens: Mapping[str, Screen]) -> list[tuple[Screen, list[int]]]:
    """Each screen that choices lead to, nearest first, with the numbers of those choices."""
    routes: list[tuple[Screen, list[int]]] = [(start, [])]
    seen = {start.id}
    for screen, route in routes:
        for number, choice in enumerate(choices_of(screen)):
            if choice.screen and choice.screen not in seen:
                seen.add(choice.screen)
                routes.append((screens[choice.screen], [*route, number]))
    return routes


def route_to_map(start: Screen, screens: Mapping[str, Screen]) -> list[int] | None:
    for screen, route in routes_from(start, screens):
        for number, choice in enumerate(choices_of(screen)):
            if choice.action in ("new-game", "continue"):
                return [*route, number]
    return None


def choices_of(screen: Screen) -> tuple[Choice, ...]:
    return screen.items if isinstance(screen, Menu) else screen.buttons


def marker_width(width: float | str, screen_width: float) -> float:
    """Game pixels from `200`, `200px`, `20%` or `20vw`."""
    text = str(width)
    if text.endswith(("%", "vw")):
        return float(text.rstrip("%vw")) * screen_width / 100
    return float(text.removesuffix("px"))


def _marker(data: Data, settings: Settings) -> Marker:
    right, top = data["coordinates"]
    width = marker_width(data["width"], settings.size[0])
    icon = data["icon"] if "icon" in data else data["image"]
    return Marker(data["text"], icon, right, top, width)


def _interaction(data: Data, settings: Settings) -> Interaction:
    question = data["question"]
    heading, *rest = [question] if isinstance(question, str) else question
    return Interaction(
        id=data["id"],
        marker=_marker(data, settings),
        required_stars=data.get("requiredStars", 0),
        heading=heading,
        instruction=rest[0] if rest else "",
        image=data["image"],
        answers=tuple(
            Answer(each["id"], each["text"], each["correct"], each.get("response", ""))
            for each in data["answers"]
        ),
        hints=tuple(
            Hint(each["id"], each["text"], tuple(each["answers"])) for each in data.get("hints", ())
        ),
    )


def _choices(entries: list[Data]) -> tuple[Choice, ...]:
    return tuple(Choice(each["label"], each["action"], each.get("screen")) for each in entries)


def _menu(data: Data, game: Data) -> Menu:
    tile_map = None
    if "tileMap" in data:
        tiles = {
            key: Tile(tuple(tile["frames"]), tile.get("seconds", 0.5))
            for key, tile in data["tileMap"]["tiles"].items()
        }
        tile_map = TileMap(tiles, tuple(data["tileMap"]["grid"]))
    title = data.get("title", game["title"])
    return Menu(data["id"], title, _choices(data["items"]), data.get("background"), tile_map)


def _info_box(data: Data, settings: Settings) -> InfoBox:
    buttons = _choices(data.get("buttons", [{"label": settings.say("ok"), "action": "back"}]))
    return InfoBox(data["id"], data.get("image"), data["text"], data.get("extra", ""), buttons)


def start_screen(game: Data, screens: Mapping[str, Screen], settings: Settings) -> Screen:
    if "start" in game:
        return screens[game["start"]]
    menus = [screen for screen in screens.values() if isinstance(screen, Menu)]
    opened = {choice.screen for screen in screens.values() for choice in choices_of(screen)}
    if menus:
        return next((menu for menu in menus if menu.id not in opened), menus[0])
    items = (
        Choice(settings.say("newGame"), "new-game"),
        Choice(settings.say("continue"), "continue"),
        Choice(settings.say("quit"), "quit"),
    )
    return Menu("menu", game["title"], items, game.get("map", {}).get("image"))


def _day_cycle(data: Data) -> DayCycle:
    tints = sorted((tint["at"], parse_color(tint["color"])) for tint in data["tints"])
    return DayCycle(data["seconds"], tuple(tints))
