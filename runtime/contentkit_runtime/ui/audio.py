"""Plays the pack's sounds and music, or nothing at all where there is no device."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path

import pygame

from contentkit_runtime.pack import Pack, PackError

CHANNELS = 16
FADE_IN_MILLISECONDS = 400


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
        self._entries: dict[str, object] = {}
        self._music: object = None
        try:
            with _native_errors_hidden():
                pygame.mixer.init()
        except (pygame.error, NotImplementedError):
            self.available = False
        else:
            self.available = True
            pygame.mixer.set_num_channels(CHANNELS)
        self.load(pack)

    def load(self, pack: Pack) -> None:
        self._pack = pack
        for cue, name in pack.game.settings.sounds.items():
            # An older pack lacks the newer cues.
            entry = pack.manifest["sounds"].get(name)
            if self.available and entry and entry != self._entries.get(cue):
                self._entries[cue] = entry
                with self._opened(name) as file:
                    self._sounds[cue] = pygame.mixer.Sound(file)

    def play(self, cue: str) -> None:
        """Sounds overlap. When every channel is busy, the oldest gives way."""
        if cue in self._sounds:
            pygame.mixer.find_channel(True).play(self._sounds[cue])

    def play_music(self, name: str | None) -> None:
        """Loop this music, unless it is playing already."""
        # A draft lacks the music that has not been written yet.
        entry = self._pack.manifest["sounds"].get(name)
        if not self.available or entry == self._music:
            return
        self._music = entry
        pygame.mixer.music.stop()
        if name and entry:
            with self._opened(name) as file:
                pygame.mixer.music.load(file)
                pygame.mixer.music.play(-1, fade_ms=FADE_IN_MILLISECONDS)

    def set_volume(self, percent: int) -> None:
        if self.available:
            pygame.mixer.music.set_volume(percent / 100)
            for sound in self._sounds.values():
                sound.set_volume(percent / 100)

    @contextlib.contextmanager
    def _opened(self, name: str) -> Iterator[io.BytesIO]:
        """In memory, because a build may delete the file while it plays."""
        try:
            yield io.BytesIO(
                self._pack.path(self._pack.manifest["sounds"][name]["file"]).read_bytes()
            )
        except pygame.error as error:
            raise PackError(f"The sound {name} cannot be played: {error}.") from None
