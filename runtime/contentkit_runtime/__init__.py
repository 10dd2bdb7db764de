"""Plays a contentkit pack. The names in `__all__` are the whole public API."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from contentkit_runtime.pack import PackError

__all__ = ["PackError", "show_info_box"]

# pygame greets on standard output when imported, which would spoil piped results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def show_info_box(
    token: str | None,
    main: str,
    extra: str = "",
    buttons: Sequence[str] = ("OK",),
    *,
    pack: str | os.PathLike[str] | None = None,
) -> int | None:
    """Show an info box until a button is chosen, and return that button's index, from 0.

    `pack` is the folder that gives the box its look and the picture named by `token`. The box
    draws in the open pygame window, if there is one. If the player closes the window, the
    result is None and the QUIT event stays in the queue for the caller.
    """
    from contentkit_runtime.ui.launch import ask

    return ask(token, main, extra, buttons, None if pack is None else Path(pack))
