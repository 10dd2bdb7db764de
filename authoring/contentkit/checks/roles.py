"""Where the runtime shows each text, and how much room it has there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from contentkit.source.index import Definition, Text
from contentkit_runtime import layout
from contentkit_runtime.model.marker import marker_width
from contentkit_runtime.settings import Settings
from contentkit_runtime.text import TextStyle

# A title is large, and is meant to shrink when it is long. It is at fault only below this size.
_LEAST_TITLE = 0.5
_MENU_WORDS = ("newGame", "continue", "quit", "highScores", "resume", "restart", "leave")
_BUTTON_WORDS = ("ok", "cancel", "startOver", "quit", "tryAgain", "leave")
_MAIN_WORDS = ("startOverQuestion", "victory", "defeat")
_EXTRA_WORDS = ("startOverWarning", "finalScore", "failure", "saveRestored", "saveRetry")
_BAR_WORDS = {"menu": "world.back", "map": "world.back", "stars": "world.stars"}
_BAR_WORDS |= {"back": "question.back", "done": "question.back", "hint": "question.hint"}
_BAR_WORDS |= {"found": "question.found"}
_BAR_WORDS |= dict.fromkeys(("opensNext", "starsLeft", "allStars", "noAudio"), "world.status")


@dataclass(frozen=True)
class Role:
    """`name` completes "does not fit ...". `filled` gives wide values for its `{placeholders}`."""

    name: str
    width: float
    style: TextStyle
    filled: Mapping[str, object] = field(default_factory=dict)


class Roles:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._styles, self._layout = settings, settings.styles, settings.layout
        self._known: dict[tuple[object, ...], list[Role]] = {}
        name = "N" + "n" * (int(settings.numbers["longestName"]) - 1)
        self._filled = {"name": name, "score": 88888}

    def of(self, text: Text) -> list[Role]:
        """It has none if the runtime does not show it, or gives it all the room that it needs."""
        holder = text.holder
        path = text.site.path[len(holder.site.path) :]
        if holder.kind == "game" and path[0] == "words":
            return self.of_word(str(path[1]))
        key = (holder.kind, holder.site.document.schema, path, _measure(holder, str(path[0])))
        if key not in self._known:
            self._known[key] = self._of(*key)
        return self._known[key]

    def of_word(self, word: str) -> list[Role]:
        roles = [self._menu_item(4)] if word in _MENU_WORDS else []
        roles += [self._button(1, 0)] if word in _BUTTON_WORDS else []
        roles += [self._info("main")] if word in _MAIN_WORDS else []
        roles += [self._info("extra")] if word in _EXTRA_WORDS else []
        roles += [self._response()] if word == "noHint" else []
        if word in _BAR_WORDS:
            screen, element = _BAR_WORDS[word].split(".")
            width = self._layout[screen][element].w - 2 * self._settings.gap
            filled = self._filled | {"count": 88, "total": 88}
            roles.append(Role("its place on the screen", width, self._styles["bar"], filled))
        return roles

    def _of(self, kind: str, schema: str, path: tuple[Any, ...], measure: Any) -> list[Role]:
        settings, styles, gap = self._settings, self._styles, self._settings.gap
        banner = self._title("the banner", self._layout["hud"]["banner"].w, "banner")
        match kind, *path:
            case ("game" | "screen", "title"):
                return [self._title("a menu's title", self._layout["menu"]["title"].w, "menuTitle")]
            case ("place" | "interaction" | "course", "text") if measure:
                width = layout.marker_text_width(marker_width(measure, settings.size[0]), settings)
                return [Role("a marker's label", width, styles["marker"])]
            case ("course", "text"):
                return [self._menu_item(4)]
            case ("interaction", "question", *line):
                part = "instruction" if line == [1] else "heading"
                return [
                    Role(f"a question's {part}", self._layout["question"][part].w, styles[part])
                ]
            case ("answer", "text") if measure:
                box = layout.answer_text(layout.answer_cells(measure, settings)[0], settings)
                return [Role("an answer's button", box.w, styles["answer"])]
            case ("answer", "response") | ("hint", "text"):
                return [self._response()]
            case ("screen", "items", _, "label") if measure:
                return [self._menu_item(measure)]
            case ("screen", "buttons", int(number), "label") if measure:
                return [self._button(measure, number)]
            case ("screen", "text" | "extra" as part):
                return [self._info("main" if part == "text" else part)]
            case ("level", "text") if schema == "golf.json":
                width = (
                    layout.golf_level_row(self._layout["golf"]["level"], settings)[1].w - 2 * gap
                )
                return [Role("the HUD's level name", width, styles["hud"]), banner]
            case ("level", "text"):
                return [banner]
            case ("level", "hint"):
                return [Role("the HUD's hint line", self._layout["golf"]["hint"].w, styles["hud"])]
            case ("level", "boss", "text"):
                return [Role("the boss's gauge", self._layout["shooter"]["boss"].w, styles["hud"])]
        return []

    def _title(self, name: str, width: float, style: str) -> Role:
        full = self._styles[style]
        least = replace(full, line_height=full.line_height * _LEAST_TITLE)
        return Role(f"{name}, even at half size", width, least)

    def _response(self) -> Role:
        width = layout.response_text(self._settings).w
        return Role("the panel for responses and hints", width, self._styles["response"])

    def _menu_item(self, count: int) -> Role:
        box, style = layout.menu_text(layout.menu_rows(count, self._settings)[0], self._settings)
        return Role("a menu item", box.w, style)

    def _button(self, count: int, number: int) -> Role:
        _, box = layout.info_buttons(count, self._settings)[number]
        return Role("an info box's button", box.w, self._styles["infoButton"])

    def _info(self, part: str) -> Role:
        width, style = self._layout["infoBox"][f"{part}Text"].w, self._styles[f"info{part.title()}"]
        return Role(f"an info box's {part} text", width, style, self._filled)


def _measure(holder: Definition, key: str) -> object:
    """What else decides a text's room: a marker's width, or how many share the screen."""
    if holder.kind == "answer" and holder.parent:
        holder, key = holder.parent, "answers"
    if key in ("answers", "items", "buttons"):
        return len(holder.sound(key, ()))
    marked = holder.kind in ("place", "interaction") or (
        holder.kind == "course" and "place" in holder.data
    )
    return holder.sound("width") if marked else None
