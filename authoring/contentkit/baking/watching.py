"""Builds once, and again whenever a source is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from threading import Event

import watchfiles

from contentkit.baking.pipeline import BuildResult
from contentkit.baking.publish import is_output
from contentkit.baking.workshop import SourceChangedError
from contentkit.cache import Cache
from contentkit.errors import CannotRunError
from contentkit.source.files import is_clutter

# An editor's save is several events. A build starts once they have paused for this long.
_QUIET_MILLISECONDS = 20
_MOST_WAIT_MILLISECONDS = 1000


def watch(
    sources: Sequence[Path], out: Path, build: Callable[[], BuildResult], stop: Event | None = None
) -> Iterator[BuildResult]:
    """Yield the result of each build until `stop` is set. A failed build does not end it.

    A file among `sources` is watched through its folder, since saving may replace it.
    """
    roots = [each.resolve() for each in sources]
    folders = [each for each in roots if each.is_dir()]
    ours = [out.resolve(), Cache.open().folder.resolve() / "entries"]
    ours = [each for each in ours if not any(root.is_relative_to(each) for root in roots)]

    def matters(_: object, name: str) -> bool:
        path = Path(name)
        if path in roots:
            return True
        if any(map(path.is_relative_to, ours)) or (
            is_output(path.name) and path.parent == out.resolve()
        ):
            return False
        inside = (path.relative_to(each).parts for each in folders if path.is_relative_to(each))
        return any(not any(map(is_clutter, parts)) for parts in inside)

    changes = watchfiles.watch(
        *{each if each in folders else each.parent for each in roots},
        watch_filter=matters,
        step=_QUIET_MILLISECONDS,
        debounce=_MOST_WAIT_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    )
    # The first build waits for the first timeout, so that no save during it is missed.
    due = True
    for changed in changes:
        if not (due or changed):
            continue
        due = False
        try:
            yield build()
        except SourceChangedError:
            due = True
        except CannotRunError as error:
            yield BuildResult([], problem=str(error))
        except OSError as error:
            yield BuildResult([], problem=f"{error.filename}: {error.strerror}.")
