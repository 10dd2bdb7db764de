"""Works a game as a player does: every click and key goes through pygame's event queue."""

from __future__ import annotations

from collections.abc import Iterator

import pygame

from contentkit_runtime.geometry import Rect
from contentkit_runtime.ui.keyboard import key_codes
from contentkit_runtime.ui.session import Session

# How many points along each side of a target are tried, when its centre is hidden.
_SAMPLES = 12


class StuckError(Exception):
    """The bot cannot go on, and neither could a player."""


class Hands:
    def __init__(self, session: Session) -> None:
        self._session, self._stage = session, session.stage

    def wait(self, steps: int = 1) -> None:
        self._session.frame(steps)
        if self._session.failure:
            raise StuckError(f"The game failed: {self._session.failure}")

    def click_at(self, pixel: tuple[int, int]) -> None:
        self._post(pygame.MOUSEMOTION, pos=pixel, rel=(1, 1), buttons=(0, 0, 0))
        self._post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
        self._post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)
        self.wait()

    def click(self, key: str, label: str) -> None:
        """Click a target of the scene, on any part of it that shows."""
        scene, view = self._stage.scene, self._stage.window.viewport
        wanted = self._index(key)
        screen = self._session.game.settings.screen
        shown = filter(None, (area.overlap(screen) for area in scene.targets[wanted].areas))
        over: int | None = None
        for pixel in (view.to_window(point) for area in shown for point in _points(area)):
            hit = scene.target_at(view.to_game(pixel))
            if hit == wanted:
                self.click_at(pixel)
                return
            over = hit if over is None else over
        cause = (
            "off the screen"
            if over is None
            else f"hidden by `{scene.targets[over].key.lstrip(':')}`"
        )
        raise StuckError(f"{label} cannot be clicked: it is {cause}.")

    def press(self, action: str) -> None:
        code = key_codes(self._session.game.settings.keys[action][0])[0]
        self._post(pygame.KEYDOWN, key=code, mod=0)
        self._post(pygame.KEYUP, key=code, mod=0)
        self.wait()

    def choose_by_keys(self, key: str, label: str) -> None:
        scene, wanted = self._stage.scene, self._index(key)
        for _ in scene.targets:
            if scene.focus != wanted:
                self.press("next")
        if scene.focus != wanted or self._stage.scene is not scene:
            raise StuckError(f"{label} cannot be reached with the keyboard.")
        self.press("choose")

    def _index(self, key: str) -> int:
        return [target.key for target in self._stage.scene.targets].index(key)

    @staticmethod
    def _post(kind: int, **details: object) -> None:
        pygame.event.post(pygame.event.Event(kind, details))


def _points(area: Rect) -> Iterator[tuple[float, float]]:
    yield area.centre
    for row in range(_SAMPLES):
        for column in range(_SAMPLES):
            yield (
                area.x + area.w * (column + 0.5) / _SAMPLES,
                area.y + area.h * (row + 0.5) / _SAMPLES,
            )
