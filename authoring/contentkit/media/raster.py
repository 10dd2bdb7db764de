"""Decodes and resizes raster images, as 8-bit sRGB with straight alpha."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Iterator
from dataclasses import dataclass

from cykooz_resizer import FilterType, ResizeAlg, ResizeOptions, Resizer
from PIL import ExifTags, Image, ImageCms, ImageMath, ImageOps, UnidentifiedImageError

from contentkit.media.reading import EXPORT_AGAIN, BadAssetError
from contentkit.source.limits import MOST_IMAGE_SIDE

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
_TURNED_ON_SIDE = (5, 6, 7, 8)
# Our own limit, checked before decoding, takes the place of Pillow's smaller one.
Image.MAX_IMAGE_PIXELS = None


@dataclass(frozen=True)
class Raster:
    data: bytes
    size: tuple[float, float]

    @classmethod
    def open(cls, data: bytes) -> Raster:
        """Check that the file is whole. A PNG's checksums tell that without decoding it."""
        with _opened(data) as image:
            width, height = image.size
            if width * height > MOST_IMAGE_SIDE**2:
                problem = f"is {width} x {height}, more than {MOST_IMAGE_SIDE} x {MOST_IMAGE_SIDE}"
                raise BadAssetError(problem, "Export it smaller.", "limit")
            if image.format == "PNG":
                image.verify()
                if b"eXIf" not in data:
                    return cls(data, (width, height))
        with _opened(data) as image:
            image.load()
            turned = image.getexif().get(ExifTags.Base.Orientation) in _TURNED_ON_SIDE
            return cls(data, image.size[::-1] if turned else image.size)

    def render(self, sizes: list[tuple[int, int]]) -> list[Image.Image]:
        with _opened(self.data) as image:
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            pixels = _as_rgba(image)
        return [_resized(pixels, size) for size in sizes]


@contextlib.contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        yield Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        help = "Export it as PNG, JPEG, WebP, GIF, BMP, TIFF, TGA or SVG."
        raise BadAssetError("is not an image, or its start is damaged", help) from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError) as error:
        raise BadAssetError(f"is cut off or damaged ({error})", EXPORT_AGAIN) from None


def _as_rgba(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = _from_16_bit(image)
    rgba = image if image.mode == "RGBA" else image.convert("RGBA")
    if not profile:
        return rgba
    space = {"L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    try:
        colors = (rgba if space == "RGB" else image).convert(space)
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(colors, source, srgb, outputMode="RGB")
    except (OSError, ImageCms.PyCMSError):
        return rgba  # As viewers do with a broken profile.
    assert converted is not None
    converted.putalpha(rgba.getchannel("A"))
    return converted


def _from_16_bit(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit grey, where it should scale it."""
    wide, clear = image.convert("I"), image.info.get("transparency", -1)
    grey = wide.point(lambda value: value / 257 + 0.5).convert("L")
    alpha = ImageMath.lambda_eval(lambda given: (given["wide"] != clear) * 255, wide=wide)
    return Image.merge("LA", (grey, alpha.convert("L")))


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    if image.size == size:
        return image
    resized = Image.new("RGBA", size)
    options = ResizeOptions(ResizeAlg.convolution(FilterType.lanczos3))
    Resizer().resize_pil(image, resized, options)
    return resized
