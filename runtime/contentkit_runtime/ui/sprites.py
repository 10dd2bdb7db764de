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

    def render(self, name: str, size: tuple[int, int], window_scale: float) -> pygame.Surface:
        """The sprite at `size`, with premultiplied alpha so that scaling leaves no fringe."""
        return _scaled(self._whole(name, window_scale).premul_alpha(), size)

    def render_layer(self, name: str, size: tuple[int, int], window_scale: float) -> pygame.Surface:
        """A screen-sized image with straight alpha, coded so that drawing skips its clear runs."""
        image = _scaled(self._whole(name, window_scale), size)
        if pygame.mask.from_surface(image, 254).count() == size[0] * size[1]:
            return image.convert()
        image.set_alpha(255, pygame.RLEACCEL)
        return image

    def _whole(self, name: str, window_scale: float) -> pygame.Surface:
        try:
            return self._cut(name, window_scale)
        except PackError:
            # A build may have replaced the pack while the game runs.
            self._pack, self._pages = load_pack(self._pack.folder), {}
            return self._cut(name, window_scale)

    def _entry(self, name: str) -> Mapping[str, Any]:
        entry: Mapping[str, Any] | None = self._pack.manifest["sprites"].get(name)
        if entry is None:
            raise PackError(f"The picture {name} is no longer in the pack. Start the game again.")
        return entry

    def _cut(self, name: str, window_scale: float) -> pygame.Surface:
        """The smallest variant that need not be enlarged, with its trimmed edges put back."""
        frames = sorted(self._entry(name)["frames"], key=lambda frame: frame["scale"])
        frame = next((each for each in frames if each["scale"] >= window_scale), frames[-1])
        page = frame["page"]
        if page not in self._pages:
            self._pages[page] = pygame.image.load(self._pack.path(page)).convert_alpha()
        whole = pygame.Surface(frame["size"], pygame.SRCALPHA)
        # Adding onto zeros copies the pixels; an ordinary blit would blend them.
        whole.blit(self._pages[page], frame["offset"], frame["rect"], pygame.BLEND_RGBA_ADD)
        return whole


def _scaled(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """smoothscale rounds down as it reduces, which lets the background through opaque art.

    What it takes from a white strip in each direction is given back.
    """
    if image.get_size() == size:
        return image
    scaled, lost = pygame.transform.smoothscale(image, size), 0
    for old, new in (
        ((image.get_width(), 1), (size[0], 1)),
        ((1, image.get_height()), (1, size[1])),
    ):
        strip = pygame.Surface(old, pygame.SRCALPHA)
        strip.fill("white")
        lost += 255 - min(pygame.image.tobytes(pygame.transform.smoothscale(strip, new), "RGBA"))
    if lost:
        share = pygame.Surface(size, pygame.SRCALPHA)
        share.fill((min(lost, 255),) * 4)
        share.blit(scaled, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        scaled.blit(share, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return scaled
