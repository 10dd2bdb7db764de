"""Turns each image into trimmed frames, at the largest size at which content draws it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from contentkit.bake.stand_in import StandIn
from contentkit.media.images import open_image
from contentkit.media.reading import BadAssetError
from contentkit.media.svg import Svg
from contentkit.source.limits import MOST_IMAGE_SIDE
from contentkit.source.paths import Finder, Found
from contentkit_runtime.geometry import Size, scale_size
from contentkit_runtime.uses import ImageUse

SCALES = (1, 2)


@dataclass(frozen=True)
class Frame:
    """`pixels` lie at `offset` in a sprite of `size`; the rest of it is clear."""

    pixels: Image.Image
    offset: tuple[int, int]
    size: tuple[int, int]


@dataclass(frozen=True)
class Sprite:
    source_size: Size
    frames: dict[int, Frame]


def bake_sprite(
    found: Found, finder: Finder, uses: Sequence[ImageUse], source_scale: float, font: Path | None
) -> Sprite:
    """An image with no file gets a stand-in. Raises BadAssetError."""
    image = open_image(found, finder) if found.path else StandIn(found.name, _stand_in_size(uses))
    factor = max((use.scale(image.size) for use in uses), default=source_scale)
    if max(image.size) * factor * max(SCALES) > MOST_IMAGE_SIDE:
        problem = (
            f"is drawn so large that it would bake at more than {MOST_IMAGE_SIDE} pixels a side"
        )
        raise BadAssetError(problem, "Draw it smaller, or crop it.", "limit")
    sizes = [scale_size(image.size, factor * scale) for scale in SCALES]
    rendered = image.render(sizes, font) if isinstance(image, Svg) else image.render(sizes)
    return Sprite(image.size, dict(zip(SCALES, map(_trimmed, rendered), strict=True)))


def _stand_in_size(uses: Sequence[ImageUse]) -> Size:
    """The shape of the box that it is drawn in. A marker has only a width, a layer a height."""
    return max((use.box for use in uses if max(use.box) < math.inf), default=(400, 300))


def _trimmed(image: Image.Image) -> Frame:
    # A sprite that is all clear keeps one pixel, so that it still has a place on a page.
    box = image.getchannel("A").getbbox() or (0, 0, 1, 1)
    return Frame(image.crop(box), (box[0], box[1]), image.size)
