"""Runs slow work on a thread, and hands its result to the window's own."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from contentkit.errors import CannotRunError


class Job(QObject):
    """One piece of work at a time. `failed` carries words for the user."""

    done = Signal(object)
    failed = Signal(str)
    _ended = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._ended.connect(self._deliver)

    def start(self, work: Callable[[], Any]) -> None:
        def run() -> None:
            result, failure = None, ""
            try:
                result = work()
            except (CannotRunError, OSError) as error:
                failure = str(error)
            except Exception as error:
                failure = f"contentkit itself failed ({type(error).__name__}: {error})."
            with contextlib.suppress(RuntimeError):  # The window has closed.
                self._ended.emit(result, failure)

        self.busy = True
        threading.Thread(target=run, daemon=True).start()

    def _deliver(self, result: Any, failure: str) -> None:
        self.busy = False
        self.failed.emit(failure) if failure else self.done.emit(result)
