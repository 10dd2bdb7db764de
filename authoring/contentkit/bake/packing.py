"""Places rectangles on pages with MaxRects: tallest first, each as high and left as it fits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

_Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass
class PagePlan:
    """`size` is cropped to what the page holds."""

    size: tuple[int, int] = (0, 0)
    positions: dict[str, tuple[int, int]] = field(default_factory=dict)


def plan_pages(sizes: Mapping[str, tuple[int, int]], side: int, padding: int) -> list[PagePlan]:
    """Keep `padding` between neighbours. What is larger than a page gets one of its own."""
    pages: list[tuple[PagePlan, list[_Box]]] = []
    for name in sorted(sizes, key=lambda each: (-sizes[each][1], -sizes[each][0], each)):
        width, height = sizes[name]
        if max(width, height) > side:
            pages.append((PagePlan((width, height), {name: (0, 0)}), []))
            continue
        padded = width + padding, height + padding
        spots = ((page, free, _best_spot(free, *padded)) for page, free in pages)
        page, free, spot = next((each for each in spots if each[2]), (PagePlan(), [], None))
        if spot is None:
            # The padding after the last sprite may hang over the page's edge.
            free, spot = [(0, 0, side + padding, side + padding)], (0, 0)
            pages.append((page, free))
        x, y = page.positions[name] = spot
        page.size = max(page.size[0], x + width), max(page.size[1], y + height)
        free[:] = _carved(free, (x, y, x + padded[0], y + padded[1]))
    return [page for page, _ in pages]


def _best_spot(free: list[_Box], width: int, height: int) -> tuple[int, int] | None:
    fitting = [
        (y, x) for x, y, right, bottom in free if right - x >= width and bottom - y >= height
    ]
    return min(fitting)[::-1] if fitting else None


def _carved(free: list[_Box], used: _Box) -> list[_Box]:
    """The largest free boxes that remain once `used` is taken."""
    kept, pieces = [], set()
    for box in free:
        left, top, right, bottom = box
        if used[0] >= right or used[2] <= left or used[1] >= bottom or used[3] <= top:
            kept.append(box)
            continue
        around = (
            (left, top, used[0], bottom),
            (used[2], top, right, bottom),
            (left, top, right, used[1]),
            (left, used[3], right, bottom),
        )
        pieces |= {each for each in around if each[0] < each[2] and each[1] < each[3]}
    rivals = [*kept, *pieces]
    return kept + [each for each in pieces if not any(_within(each, other) for other in rivals)]


def _within(box: _Box, other: _Box) -> bool:
    return box != other and (
        other[0] <= box[0] and other[1] <= box[1] and other[2] >= box[2] and other[3] >= box[3]
    )
