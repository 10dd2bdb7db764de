"""Plays the pack's sounds, or nothing at all where there is no device."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import pygame

from contentkit_runtime.pack import Pack, PackError


@contextlib.contextmanager
def _native_errors_hidden() -> Iterator[None]:
    """With no device, ALSA writes a screenful to standard error, past Python."""
    try:
        kept = os.dup(2)
    except OSError:  # A windowed program on Windows has no standard error.
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Audio:
    def __init__(self, pack: Pack) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
            with _native_errors_hidden():
                pygame.mixer.init()
        except (pygame.error, NotImplementedError):
            self.available = False
            return
        self.available = True
        for cue, name in pack.game.settings.sounds.items():
            try:
                path = pack.path(pack.manifest["sounds"][name]["file"])
                self._sounds[cue] = pygame.mixer.Sound(path)
            except pygame.error as error:
                raise PackError(f"The sound {name} cannot be played: {error}.") from None

    def play(self, cue: str) -> None:
        if self.available:
            self._sounds[cue].play()
