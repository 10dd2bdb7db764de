"""A folder of images to give to `content atlas`, and its output read as an engine would."""

import json
import random
from pathlib import Path

from PIL import Image

from support import Folder, run


def noise(size, seed=0, alpha=True):
    """Every pixel is visible, so nothing is trimmed or bled."""
    data = random.Random(seed).randbytes(4 * size[0] * size[1]).replace(b"\0", b"\1")
    image = Image.frombytes("RGBA", size, data)
    return image if alpha else image.convert("RGB")


def framed(image, size, at, hidden=(0, 0, 0, 0)):
    whole = Image.new("RGBA", size, hidden)
    whole.paste(image, at)
    return whole


def visible(image):
    """The pixels, without the colour that lies under clear ones."""
    shown = image.getchannel("A").point(lambda alpha: 255 * (alpha > 0))
    return Image.composite(image, Image.new("RGBA", image.size), shown).tobytes()


def built_files(folder):
    return {name: data for name, data in Folder(folder).snapshot().items() if name[0] != "."}


class Sheets:
    """A PixiJS export."""

    def __init__(self, folder, entry="atlas.pixi.json"):
        self.folder = Path(folder)
        first = json.loads((self.folder / entry).read_bytes())
        others = first["meta"].get("related_multi_packs", [])
        self.sheets = [first, *(json.loads((self.folder / name).read_bytes()) for name in others)]
        self.frames = {
            name: frame | {"page": sheet["meta"]["image"]}
            for sheet in self.sheets
            for name, frame in sheet["frames"].items()
        }
        self.animations = {k: v for sheet in self.sheets for k, v in sheet["animations"].items()}

    def box(self, name, margin=0):
        x, y, width, height = self.frames[name]["frame"].values()
        return x - margin, y - margin, x + width + margin, y + height + margin

    def page(self, name):
        with Image.open(self.folder / self.frames[name]["page"]) as page:
            return page.convert("RGBA")

    def sprite(self, name):
        frame = self.frames[name]
        at = frame["spriteSourceSize"]["x"], frame["spriteSourceSize"]["y"]
        return framed(self.page(name).crop(self.box(name)), (*frame["sourceSize"].values(),), at)


class Art(Folder):
    def __init__(self, parent):
        super().__init__(parent / "art")
        self.out, self._settings = parent / "out", parent / "settings.json"

    def save(self, name, image, **options):
        image.save(self.write(name, b""), **options)

    def animate(self, name, frames, **options):
        self.save(name, frames[0], save_all=True, append_images=frames[1:], **options)

    def run(self, *options, **settings):
        if settings:
            self._settings.write_text(json.dumps(settings))
            options = (*options, "--settings", self._settings)
        return run("atlas", self.root, "-o", self.out, *options)

    def bake(self, *options, **settings):
        result = self.run(*options, **settings)
        assert result.exit_code == 0, result.output
        return Sheets(self.out)

    def refusal(self, *options, **settings):
        result = self.run(*options, **settings)
        assert result.exit_code == 1, result.output
        return result.stdout
