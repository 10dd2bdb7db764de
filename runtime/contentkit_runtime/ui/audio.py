"""Plays the pack's sounds, or nothing at all where there is no device."""

from __future__ import annotations

import pygame

from contentkit_runtime.pack import Pack, PackError


class Audio:
    def __init__(self, pack: Pack) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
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
