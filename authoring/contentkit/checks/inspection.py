"""Opens each asset to see that it can be read. What is learnt is cached by the file's hash.

The decoders are imported only for a file that the cache does not know.
"""

from __future__ import annotations

import contextlib
import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from contentkit.cache import Cache
from contentkit.media.reading import BadAssetError, read_asset
from contentkit.source.assets import Asset
from contentkit.source.paths import Finder
from contentkit.source.project import Project
from contentkit_runtime.geometry import Size
from contentkit_runtime.text import FontMetrics


@dataclass(frozen=True)
class Verdict:
    """Of a sound file. An image has a `size`, and an SVG `links` to the other files it shows."""

    size: Size = (0, 0)
    links: tuple[str, ...] = ()


def inspect_assets(project: Project) -> dict[tuple[str, str], Verdict | BadAssetError]:
    """By type and name, for each asset that has a file."""
    assets = {(each.type, each.found.name): each for each in project.assets if each.found.path}
    if not assets:
        return {}
    cache = Cache.open()
    known = {key: _recall(asset, project.finder, cache) for key, asset in assets.items()}
    verdicts: dict[tuple[str, str], Verdict | BadAssetError]
    verdicts = {key: verdict for key, verdict in known.items() if verdict}
    if new := [key for key in assets if key not in verdicts]:
        import os
        from concurrent.futures import ThreadPoolExecutor

        # One thread a core: each may hold a decoded 4K image.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            inspect = partial(_inspect, finder=project.finder, cache=cache)
            verdicts.update(zip(new, pool.map(inspect, (assets[key] for key in new)), strict=True))
    return verdicts


def metrics_of(path: Path | None) -> FontMetrics:
    """The advances of a font's file, or of the default font. Raises BadAssetError."""
    cache = Cache.open()
    data = read_asset(path) if path else None

    def measure() -> bytes:
        from contentkit.media.fonts import default_font, font_metrics

        return json.dumps(font_metrics(data or read_asset(default_font()))).encode()

    return FontMetrics.from_data(json.loads(cache.fetch(cache.key("font", data or b""), measure)))


def _key(asset: Asset, cache: Cache) -> str:
    assert asset.found.path is not None
    # The name counts, since an SVG's links are relative to it.
    return cache.key("verdict", asset.type, asset.found.name, cache.file_hash(asset.found.path))


def _hashes(names: Any, finder: Finder, cache: Cache) -> dict[str, str | None]:
    found = {name: finder.find(name) for name in sorted(names)}
    return {
        name: cache.file_hash(each.path) if each.path and not each.trouble else None
        for name, each in found.items()
    }


def _recall(asset: Asset, finder: Finder, cache: Cache) -> Verdict | None:
    with contextlib.suppress(OSError):
        if entry := cache.get(_key(asset, cache)):
            (width, height), links = json.loads(entry)
            if links == _hashes(links, finder, cache):
                return Verdict((width, height), tuple(links))
    return None


def _inspect(asset: Asset, finder: Finder, cache: Cache) -> Verdict | BadAssetError:
    key = None
    # The hash is taken first, so that a file that changes meanwhile is not vouched for.
    with contextlib.suppress(OSError):
        key = _key(asset, cache)
    try:
        verdict = _open(asset, finder)
    except BadAssetError as error:
        return error
    with contextlib.suppress(OSError):
        if key:
            entry = verdict.size, _hashes(verdict.links, finder, cache)
            cache.put(key, json.dumps(entry).encode())
    return verdict


def _open(asset: Asset, finder: Finder) -> Verdict:
    from contentkit.media.images import open_image
    from contentkit.media.sounds import sound_suffix
    from contentkit.media.svg import Svg

    assert asset.found.path is not None
    if asset.type == "sound":
        sound_suffix(read_asset(asset.found.path))
    elif asset.type == "font":
        metrics_of(asset.found.path)
    elif isinstance(image := open_image(asset.found, finder), Svg):
        image.render([(8, 8)])
        return Verdict(image.size, tuple(image.links))
    else:
        return Verdict(image.size)
    return Verdict()
