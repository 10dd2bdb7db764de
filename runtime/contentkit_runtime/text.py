"""Measures and wraps text in game space, from glyph advances alone.

A font renderer's widths do not scale with size, so wrapping by them would break lines
differently in each window. These do, and need no window.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

LINE_HEIGHT_IN_EMS = 1.2
SHRINK_STEP = 0.9
SHRINK_TRIES = 12


@dataclass(frozen=True)
class TextStyle:
    line_height: float
    lines: int

    @property
    def size(self) -> float:
        return self.line_height / LINE_HEIGHT_IN_EMS


@dataclass(frozen=True)
class FontMetrics:
    """Advances in ems. `fallback` is that of a character which the font lacks."""

    advances: Mapping[str, float]
    fallback: float

    def width(self, text: str, size: float) -> float:
        return size * sum(self.advances.get(character, self.fallback) for character in text)


def wrap(text: str, metrics: FontMetrics, size: float, width: float) -> list[str]:
    """Break at spaces and line ends, and inside a word only if it is wider than a line."""
    lines: list[str] = []
    # Added advances carry float error, and a box made to measure must still hold its text.
    width += 1e-6
    for paragraph in unicodedata.normalize("NFC", text).strip().splitlines():
        line = ""
        for word in filter(None, paragraph.replace("\t", " ").split(" ")):
            joined = f"{line} {word}" if line else word
            if metrics.width(joined, size) <= width:
                line = joined
                continue
            if line:
                lines.append(line)
            line = ""
            for character in word:
                if line and metrics.width(line + character, size) > width:
                    lines.append(line)
                    line = ""
                line += character
        lines.append(line)
    return lines


def fit(
    text: str, metrics: FontMetrics, style: TextStyle, width: float
) -> tuple[list[str], TextStyle]:
    """Wrap `text`. Text with too many lines for its style is made smaller, and never cut."""
    room = style.lines * style.line_height
    lines = wrap(text, metrics, style.size, width)
    for _ in range(SHRINK_TRIES):
        if len(lines) * style.line_height <= room:
            break
        style = replace(style, line_height=style.line_height * SHRINK_STEP)
        lines = wrap(text, metrics, style.size, width)
    return lines, style
