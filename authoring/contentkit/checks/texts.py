"""Each text fits where it is shown, by the runtime's own wrapping, and the font can draw it.

`Lettering.faults` takes any text, role and location, so it serves any language and any font.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from contentkit.checks.inspection import metrics_of
from contentkit.checks.model import sound_model
from contentkit.checks.roles import Role, Roles
from contentkit.diagnostics.phrases import closest, counted, listed, quoted
from contentkit.diagnostics.record import Diagnostic, Location, fault
from contentkit.media.reading import BadAssetError
from contentkit.source.document import Site
from contentkit.source.index import Text
from contentkit.source.kinds import BUILT_IN_KINDS
from contentkit.source.project import Project
from contentkit_runtime.settings import fill, read_defaults
from contentkit_runtime.text import FontMetrics, wrap

# No box holds nearly this much, and wrapping megabytes would take minutes.
_MOST_MEASURED = 20_000
_MOST_NAMED = 5
# Line ends and tabs become breaks and spaces, and are never drawn.
_NOT_DRAWN = frozenset("\t\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029")
_PLACEHOLDER = re.compile(r"\{([^{}]{1,30})\}")
_STORY_VALUES = frozenset({"name", "score"})
Where = Callable[[], Location]


class Lettering:
    """A font. `name` is what messages call it."""

    def __init__(self, name: str, metrics: FontMetrics) -> None:
        self.name, self.metrics = name, metrics
        self._drawable = _NOT_DRAWN | metrics.advances.keys()
        self._widest = max(metrics.fallback, *metrics.advances.values(), 0)

    def faults(self, text: str, roles: Sequence[Role], where: Where) -> Iterator[Diagnostic]:
        """One diagnostic at most. Finding a line is slow, so `where` is asked only for that."""
        if missing := self.missing(text):
            help = "Use other characters, or name a `font` in game.yaml that has them."
            yield fault("missing-glyph", where(), f"{self.name} has no {_named(missing)}", help)
            return
        for role in roles:
            if overflow := self._overflow(fill(text, **role.filled) if role.filled else text, role):
                yield fault("text-overflow", where(), *overflow)
                return

    def missing(self, text: str) -> list[str]:
        if self._drawable.issuperset(text):
            return []
        drawn = self.metrics.drawn(unicodedata.normalize("NFC", text).strip())
        return [each for each in dict.fromkeys(drawn) if each not in self._drawable]

    def _overflow(self, text: str, role: Role) -> tuple[str, str] | None:
        size, most = role.style.size, role.style.lines
        if len(text) * self._widest * size <= role.width and text.isprintable():
            return None
        lines = wrap(text[:_MOST_MEASURED], self.metrics, size, role.width)
        if len(lines) <= most:
            return None
        if most == 1 and len(text.strip().splitlines()) == 1:
            (whole,) = wrap(text[:_MOST_MEASURED], self.metrics, size, math.inf)
            over = math.ceil(self.metrics.width(whole, size) - role.width)
            amount = f"it is {counted(over, 'pixel')} wider than the {role.width:.0f} of one line"
        else:
            at_least = "more than " if len(text) > _MOST_MEASURED else ""
            amount = f"it takes {at_least}{len(lines)} lines, and there is room for {most}"
        rest = " ".join(lines[most:]).strip()
        help = f"Shorten it: {quoted(rest)} is left over. Or give it room, with `textStyles`."
        return f"This text does not fit {role.name}: {amount}", help


def lettering_of(project: Project) -> Lettering | None:
    """The game's font, or None if that has a fault of its own."""
    game = project.game
    if game is None or "font" not in game.data:
        return Lettering("The default font", metrics_of(None)) if game else None
    return lettering_at(project, game.site.child("font"))


def lettering_at(project: Project, stated: Site) -> Lettering | None:
    """The font that is named there, or None if that has a fault of its own."""
    found = next((each.found for each in project.assets if each.target == stated), None)
    try:
        return Lettering(found.name, metrics_of(found.path)) if found and found.path else None
    except BadAssetError:
        return None


def check_texts(project: Project) -> Iterator[Diagnostic]:
    model, game = project.once(sound_model), project.game
    own_font = game is not None and "font" in game.data
    if not game or not (model or own_font) or not (lettering := project.once(lettering_of)):
        return
    roles = Roles(model.game.settings) if model else None
    misread = {each.location.file for each in project.diagnostics if each.code == "encoding"}
    for text in (t for t in project.index.texts if t.site.document.file.name not in misread):
        built_in = text.holder.kind in BUILT_IN_KINDS
        # A team with its own engine draws its own kinds in a font that we know only if it is named.
        if built_in or own_font:
            shown = roles.of(text) if roles and built_in else []
            yield from lettering.faults(text.value, shown, lambda at=text.site: at.location)  # type: ignore[misc]
            if "{" in text.value and (known := placeholders_of(text)) is not None:
                yield from placeholder_faults(text.value, known, text.site.location)
    if own_font and model:
        unchanged = {k: v for k, v in _default_words().items() if k not in game.sound("words", {})}
        words = _PLACEHOLDER.sub("", "".join(unchanged.values())) + "0123456789"
        if missing := lettering.missing(words):
            message = f"{lettering.name} has no {_named(missing)}, which built-in words use"
            help = "Use a fuller font, or replace those words under `words`."
            found = fault("missing-glyph", game.site.child("font").location, message, help)
            # A game may never show the words in question.
            yield replace(found, severity="warning")


def placeholders_of(text: Text) -> frozenset[str] | None:
    """The `{names}` that the runtime fills in a text, or None where braces are only text."""
    match text.holder.kind, *text.site.path:
        case ("game", "words", "victory" | "defeat" | "finalScore") | ("screen", "text" | "extra"):
            return _STORY_VALUES
        case ("game", "words", str(word), *_):
            return frozenset(_PLACEHOLDER.findall(_default_words()[word]))
    return None


def placeholder_faults(text: str, known: frozenset[str], where: Location) -> Iterator[Diagnostic]:
    for name in dict.fromkeys(_PLACEHOLDER.findall(text)):
        if name not in known:
            guess = closest(name, known, 0.5)
            names = listed((f"{{{each}}}" for each in sorted(known)), "and") if known else "none"
            help = f"Did you mean {{{guess}}}?" if guess else f"Its placeholders are: {names}."
            message = f"Nothing fills in {{{name}}} here, so a player would read it as it is"
            yield fault("unknown-placeholder", where, message, help)


def _default_words() -> dict[str, str]:
    """Each word, with its plural forms run together."""
    words = read_defaults("defaults.json")["words"].items()
    return {key: each if isinstance(each, str) else " ".join(each.values()) for key, each in words}


def _named(characters: Iterable[str]) -> str:
    names = [
        f"{each} (U+{ord(each):04X})" if each.isprintable() else f"U+{ord(each):04X}"
        for each in characters
    ]
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names)
