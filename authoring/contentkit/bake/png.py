"""Writes a page as PNG through libdeflate, which is several times as fast as Pillow's writer."""

import struct
import zlib

import deflate
from PIL import Image, ImageChops

_UP_FILTER = b"\2"
_LEVEL = 6


def encode_png(page: Image.Image) -> bytes:
    width, height = page.size
    above = page.crop((0, -1, width, height - 1))
    pixels, stride = ImageChops.subtract_modulo(page, above).tobytes(), 4 * width
    rows = b"".join(_UP_FILTER + pixels[at : at + stride] for at in range(0, len(pixels), stride))
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + _chunk(b"IDAT", bytes(deflate.zlib_compress(rows, _LEVEL)))
        + _chunk(b"IEND", b"")
    )


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
