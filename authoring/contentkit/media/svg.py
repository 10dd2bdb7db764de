"""Renders SVG the same way on every machine, reading nothing from outside the project."""

from __future__ import annotations

import base64
import io
import math
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from contentkit.media.fonts import default_font, font_family
from contentkit.media.raster import Raster
from contentkit.media.reading import EXPORT_AGAIN, BadAssetError, read_asset
from contentkit.source.paths import Finder

_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_PIXELS_PER |= {"em": 16, "ex": 8}
_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_MOST_LINK_DEPTH = 8
_MOST_ELEMENT_DEPTH = 256


@dataclass(frozen=True)
class Svg:
    """`links` are the project's files that it shows, which are now inlined in `root`."""

    root: ElementTree.Element
    size: tuple[float, float]
    links: frozenset[str]

    @classmethod
    def open(cls, data: bytes, name: str, finder: Finder, depth: int = 0) -> Svg:
        root = _parse(data)
        links = frozenset(_inline_links(root, name, finder, depth))
        return cls(root, _natural_size(root), links)

    def render(self, sizes: list[tuple[int, int]], font: Path | None = None) -> list[Image.Image]:
        return [self._render(size, font or default_font()) for size in sizes]

    def _render(self, size: tuple[int, int], font: Path) -> Image.Image:
        # resvg treats a width and a height as bounds, so an outer element fixes the size exactly.
        width, height = self.size
        inner = ElementTree.Element(
            self.root.tag, self.root.attrib, width=str(width), height=str(height)
        )
        inner.extend(self.root)
        for position in ("x", "y"):
            inner.attrib.pop(position, None)
        outer = ElementTree.Element(
            self.root.tag,
            width=str(size[0]),
            height=str(size[1]),
            viewBox=f"0 0 {width} {height}",
            preserveAspectRatio="none",
        )
        outer.append(inner)
        families = {f"{each}_family": font_family(font) for each in _FAMILIES}
        try:
            png = resvg_py.svg_to_bytes(
                svg_string=ElementTree.tostring(outer, "unicode"),
                dpi=96,
                skip_system_fonts=True,
                font_files=[str(font)],
                **families,  # type: ignore[arg-type]
            )
        except ValueError as error:
            raise BadAssetError(f"cannot be drawn ({error})", EXPORT_AGAIN) from None
        return Image.open(io.BytesIO(png)).convert("RGBA")


def _parse(data: bytes) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadAssetError(f"is cut off or is not valid SVG ({error})", EXPORT_AGAIN) from None
    if root.tag == "svg":
        for element in root.iter():
            if not element.tag.startswith("{"):
                element.tag = f"{{{_NAMESPACE}}}{element.tag}"
    if root.tag != f"{{{_NAMESPACE}}}svg":
        raise BadAssetError("is XML, but not SVG", EXPORT_AGAIN)
    level = [root]
    for _ in range(_MOST_ELEMENT_DEPTH):
        level = [child for element in level for child in element]
    if level:
        problem = f"nests its elements more than {_MOST_ELEMENT_DEPTH} deep"
        raise BadAssetError(problem, "Ungroup them.", "limit")
    return root


def _natural_size(root: ElementTree.Element) -> tuple[float, float]:
    width, height = _length(root.get("width")), _length(root.get("height"))
    box = [_length(each) for each in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    if width and height:
        return width, height
    if len(box) != 2 or not box[0] or not box[1]:
        raise BadAssetError("states no size", "Give its <svg> a viewBox, or a width and a height.")
    scale = width / box[0] if width else height / box[1] if height else 1
    return box[0] * scale, box[1] * scale


def _length(text: str | None) -> float | None:
    found = re.fullmatch(r"\s*\+?((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)([a-z]*)\s*", text or "")
    if not found or found[2] not in _PIXELS_PER:
        return None
    length = float(found[1]) * _PIXELS_PER[found[2]]
    return length if 1e-6 < length < math.inf else None


def _inline_links(root: ElementTree.Element, name: str, finder: Finder, depth: int) -> set[str]:
    """resvg would read any file that is named, and drop a missing one in silence."""
    links: set[str] = set()
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        for key in _LINKS if tag in ("image", "feImage", "use") else ():
            link = element.get(key, "").strip()
            if not link or link.startswith("data:") or (link.startswith("#") and tag != "image"):
                continue
            if tag == "use":
                problem = f"uses a shape from another file, {link}"
                raise BadAssetError(problem, "Copy the shape into this file.")
            element.set(key, _inlined(link, name, finder, depth, links))
    return links


def _inlined(link: str, name: str, finder: Finder, depth: int, links: set[str]) -> str:
    found = finder.find(posixpath.join(posixpath.dirname(name), unquote(link)))
    if found.trouble == "outside-project" or re.match("[A-Za-z][A-Za-z0-9+.-]*:", link):
        help = "Embed the image, or copy it into the project and link to the copy."
        raise BadAssetError(f"shows {link}, which is outside the project", help, "outside-project")
    if found.trouble == "asset-case":
        raise BadAssetError(
            f"shows {link}, which is spelt {found.name}", "Correct the link.", found.trouble
        )
    if found.path is None:
        raise BadAssetError(f"shows {link}, which is missing", "Add the file, or embed the image.")
    if depth >= _MOST_LINK_DEPTH:
        raise BadAssetError("is shown inside itself", "Remove the link.")
    links.add(found.name)
    try:
        data = read_asset(found.path)
        if found.name.lower().endswith(".svg"):
            inner = Svg.open(data, found.name, finder, depth + 1)
            links |= inner.links
            media, data = "svg+xml", ElementTree.tostring(inner.root)
        else:
            raster, buffer = Raster.open(data), io.BytesIO()
            width, height = map(int, raster.size)
            raster.render([(width, height)])[0].save(buffer, "PNG", compress_level=1)
            media, data = "png", buffer.getvalue()
    except BadAssetError as error:
        problem = error.problem if depth else f"shows {link}, which {error.problem}"
        raise BadAssetError(problem, error.help, error.code) from None
    return f"data:image/{media};base64,{base64.b64encode(data).decode()}"
