"""Cuts sprites from the pack's pages, at the size that the window needs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pygame

from contentkit_runtime.geometry import Size
from contentkit_runtime.pack import Pack, PackError, load_pack


class Sprites:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._pages: dict[str, pygame.Surface] = {}

    def natural_size(self, name: str) -> Size:
        width, height = self._entry(name)["source"]
        return width, height

    def token(self, token: str | None) -> str | None:
        """The sprite that an info box's token names."""
        name: str | None = self._pack.manifest["tokens"].get(token)
        return name

    def render(self, name: str, size: tuple[int, int]) -> pygame.Surface:
        """The sprite at `size`, with premultiplied alpha so that scaling leaves no fringe."""
        try:
            whole = self._cut(name, size)
        except PackError:
            # A build may have replaced the pack while the game runs.
            self._pack, self._pages = load_pack(self._pack.folder), {}
            whole = self._cut(name, size)
        return whole if whole.get_size() == size else pygame.transform.smoothscale(whole, size)

    def _entry(self, name: str) -> Mapping[str, Any]:
        entry: Mapping[str, Any] | None = self._pack.manifest["sprites"].get(name)
        if entry is None:
            raise PackError(f"The picture {name} is no longer in the pack. Start the game again.")
        return entry

    def _cut(self, name: str, size: tuple[int, int]) -> pygame.Surface:
        """The smallest variant that need not be enlarged, with its trimmed edges put back."""
        frames = sorted(self._entry(name)["frames"], key=lambda frame: frame["scale"])
        # Edges are rounded, so a sprite may be drawn one pixel wider than it was baked.
        frame = next((each for each in frames if each["size"][0] + 1 >= size[0]), frames[-1])
        page = frame["page"]
        if page not in self._pages:
            self._pages[page] = pygame.image.load(self._pack.path(page)).convert_alpha()
        whole = pygame.Surface(frame["size"], pygame.SRCALPHA)
        # Adding onto zeros copies the pixels; an ordinary blit would blend them.
        whole.blit(self._pages[page], frame["offset"], frame["rect"], pygame.BLEND_RGBA_ADD)
        return whole.premul_alpha()
