"""The bus, by which a simulation and its HUD speak without knowing of each other."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

Event = Mapping[str, Any]
Listener = Callable[[Event], None]


class Bus:
    """Events arrive at once, in the order of listening. One that nobody hears is harmless."""

    def __init__(self) -> None:
        self._listeners: dict[str, tuple[Listener, ...]] = {}

    def on(self, name: str, listener: Listener) -> None:
        self._listeners[name] = (*self._listeners.get(name, ()), listener)

    def off(self, name: str, listener: Listener) -> None:
        self._listeners[name] = tuple(each for each in self._listeners[name] if each != listener)

    def emit(self, name: str, /, **details: Any) -> None:
        for listener in self._listeners.get(name, ()):
            listener(details)
