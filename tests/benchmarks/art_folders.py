"""Paints a seeded folder of 4K art: 12 backgrounds and 300 soft-edged sprites, times a multiple.

A quarter of the backgrounds are JPEG, and one sprite in 15 is a copy of another.
"""

import math
import random
import shutil
from concurrent.futures import ProcessPoolExecutor

from PIL import Image, ImageChops, ImageDraw, ImageFilter


def speckle(rng, mode, size, low, high):
    count = size[0] * size[1] * len(mode)
    image = Image.frombytes(mode, size, rng.randbytes(count))
    return image.point(lambda value: low + value * (high - low) // 255)


def painting(rng, size, strokes):
    image = speckle(rng, "RGB", (4, 3), 30, 225).resize(size)
    brush = ImageDraw.Draw(image, "RGBA")
    for _ in range(strokes):
        x, y, reach = (
            rng.random() * size[0],
            rng.random() * size[1],
            min(size) * rng.uniform(0.02, 0.25),
        )
        corners = [
            (x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach)) for _ in "12345"
        ]
        brush.polygon(corners, (*rng.randbytes(3), rng.randint(60, 255)))
    coarseness, depth = rng.randint(5, 11), rng.randint(3, 6)
    grain = speckle(rng, "L", [side // coarseness + 2 for side in size], 128 - depth, 129 + depth)
    return ImageChops.add(
        image.filter(ImageFilter.BoxBlur(1)), grain.resize(size).convert("RGB"), offset=-128
    )


def paint(path):
    rng = random.Random(path.name)
    if path.parent.name == "bg":
        painting(rng, (3840, 2160), 120).save(path, quality=92)
        return
    width = round(100 * 15 ** rng.random())
    height = min(1500, max(100, round(width * math.exp(rng.uniform(-0.6, 0.6)))))
    shape, reach = Image.new("L", (width, height)), rng.uniform(0.32, 0.46)
    box = (
        (0.5 - reach) * width,
        (0.5 - reach) * height,
        (0.5 + reach) * width,
        (0.5 + reach) * height,
    )
    ImageDraw.Draw(shape).ellipse(box, 255)
    shape = shape.filter(ImageFilter.GaussianBlur(rng.uniform(1, 2 + min(shape.size) / 120)))
    sprite = Image.new("RGBA", shape.size)
    sprite.paste(painting(rng, shape.size, 14), mask=shape.point(lambda alpha: 255 * bool(alpha)))
    sprite.putalpha(shape)
    sprite.save(path)


def write_art(folder, multiple=1):
    backgrounds = [folder / "bg" / f"{n}.{'png' if n % 4 else 'jpg'}" for n in range(12 * multiple)]
    sprites = [folder / "sprites" / f"{n}.png" for n in range(300 * multiple)]
    for first in (backgrounds[0], sprites[0]):
        first.parent.mkdir(parents=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(paint, [*backgrounds, *(each for n, each in enumerate(sprites) if n % 15)]))
    for original, copy in zip(sprites[1::15], sprites[::15], strict=True):
        shutil.copy(original, copy)
