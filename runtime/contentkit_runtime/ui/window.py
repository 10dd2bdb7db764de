"""The window: opening it, full screen, and where the game's picture lies in it."""

from __future__ import annotations

import os

import pygame

from contentkit_runtime.geometry import Size, Viewport, fit_scale, scale_size

USUAL_SIZE = (1280, 720)


class NoDisplayError(Exception):
    def __init__(self) -> None:
        super().__init__(
            "There is no display to open a window on. "
            "To play the game with no window, run `content playtest`."
        )


class Window:
    """Wraps pygame's one display surface, which pygame replaces when the window is resized."""

    def __init__(self, game_size: Size) -> None:
        self.game_size = game_size
        self._windowed_size: tuple[int, int] | None = None
        self.resizes_itself = True

    @classmethod
    def open(cls, game_size: Size, title: str) -> Window:
        try:
            pygame.display.init()
            # With no display, SDL falls back to a driver on which the game would run unseen.
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
                pygame.display.quit()
                raise NoDisplayError
            size = scale_size(game_size, fit_scale(game_size, USUAL_SIZE))
            pygame.display.set_caption(title.replace("\0", ""))
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error:
            raise NoDisplayError from None
        return cls(game_size)

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface()

    @property
    def viewport(self) -> Viewport:
        return Viewport.fitted(self.game_size, self.surface.get_size())

    @property
    def full_screen(self) -> bool:
        return self._windowed_size is not None

    def resize(self, size: tuple[int, int]) -> None:
        pygame.display.set_mode(size, pygame.RESIZABLE)

    def toggle_full_screen(self) -> None:
        windowed = self._windowed_size
        self._windowed_size = None if windowed else self.surface.get_size()
        if windowed and self.resizes_itself:
            self.resize(windowed)
        elif self.resizes_itself:
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
