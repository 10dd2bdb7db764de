"""One playtest: opens the pack with no window and no sound, lets the bot play, and reports."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pygame

from contentkit.playtest.bot import Bot
from contentkit.playtest.hands import StuckError
from contentkit_runtime.model.screens import routes_from
from contentkit_runtime.pack import load_pack
from contentkit_runtime.progress import total_stars
from contentkit_runtime.ui.session import Session
from contentkit_runtime.ui.window import Window


@dataclass(frozen=True)
class Outcome:
    """`problem` says why the game was not completed."""

    stars: int
    total_stars: int
    screens: int
    problem: str | None


@contextlib.contextmanager
def headless() -> Iterator[None]:
    drivers = {name: os.environ.get(name) for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER")}
    os.environ.update(dict.fromkeys(drivers, "dummy"))
    try:
        yield
    finally:
        pygame.quit()
        for name, driver in drivers.items():
            if driver is None:
                del os.environ[name]
            else:
                os.environ[name] = driver


def playtest(folder: Path, seed: int, screenshots: Path | None) -> Outcome:
    """Raises PackError if the pack will not open. No save is read or written."""
    pack = load_pack(folder)
    game, seen = pack.game, set[str]()
    if screenshots:
        screenshots.mkdir(parents=True, exist_ok=True)
    with headless():
        window = Window.open(game.settings.size, game.title)

        def look(name: str) -> None:
            if screenshots and name not in seen:
                with (screenshots / f"{len(seen) + 1:03}-{name[:100]}.png").open("wb") as file:
                    pygame.image.save(window.surface, file, "png")
            seen.add(name)

        session, problem = Session(pack, window, None, seed), None
        try:
            # Some screens have no way back, so each is visited in a sitting of its own.
            for _, route in routes_from(game.start, game.screens):
                Bot(Session(pack, window, None, seed), seed, look).follow(route)
            Bot(session, seed, look).play()
        except StuckError as error:
            problem = str(error)
            look("stuck")
    stars, total = session.progress.stars(game), total_stars(game)
    if problem is None and stars < total:
        problem = f"Only {stars} of {total} stars could be earned."
    return Outcome(stars, total, len(seen), problem)
