"""The map and the places: markers over a background, with their stars and locks."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from contentkit_runtime.geometry import Rect
from contentkit_runtime.layout import marker_icon, marker_label
from contentkit_runtime.model.levels import Course
from contentkit_runtime.model.marker import Marker
from contentkit_runtime.model.places import Interaction, Place
from contentkit_runtime.progress import stars_short, total_stars
from contentkit_runtime.ui import widgets
from contentkit_runtime.ui.canvas import Canvas
from contentkit_runtime.ui.scenes.base import Scene, Target

if TYPE_CHECKING:
    from contentkit_runtime.ui.session import Session

SHAKE_STEPS = 20


@dataclass(frozen=True)
class Spot:
    """A marker as it stands now. `needs` is 0 once it is open."""

    id: str
    marker: Marker
    needs: int
    done: bool
    tally: str
    enter: Callable[[], None]


class WorldScene(Scene):
    def __init__(
        self, session: Session, name: str, title: str, image: str | None, back_word: str
    ) -> None:
        super().__init__(name)
        self._session = session
        self._settings = session.game.settings
        self._title, self._image, self._back_word = title, image, back_word
        self.spots: list[Spot] = []
        self._shaken = ("", 0)

    @abstractmethod
    def _find_spots(self) -> list[Spot]: ...

    @abstractmethod
    def _tally(self) -> str: ...

    def status(self) -> str:
        return ""

    def back(self) -> None:
        self._session.go.back()

    def shown(self) -> None:
        settings, canvas = self._settings, self._session.stage.canvas
        self.spots = self._find_spots()
        self.targets = []
        for spot in self.spots:
            icon = marker_icon(spot.marker, canvas.sprites.natural_size(spot.marker.icon), settings)
            note = self._note(spot)
            style = settings.styles["markerNote"]
            width = widgets.caption_width(canvas, note, style, not spot.needs) if note else 0
            label = marker_label(icon, spot.marker.text, width, canvas.metrics, settings)
            self.targets.append(Target(spot.id, (icon, label), partial(self._choose, spot)))
        self.targets.append(Target(":back", (settings.layout["world"]["back"],), self.back))
        waiting = [i for i, spot in enumerate(self.spots) if not spot.needs and not spot.done]
        if self.focus not in waiting:
            self.focus = waiting[0] if waiting else len(self.spots)

    def draw(self, canvas: Canvas) -> None:
        settings = self._settings
        layout, colors = settings.layout["world"], settings.colors
        canvas.background(self._image, colors["backdrop"])
        placed = list(zip(self.spots, self.targets, strict=False))
        for spot, target in placed:
            icon = target.areas[0].moved(self._shake(spot), 0)
            canvas.image(spot.marker.icon, icon, grey=bool(spot.needs))
        # Labels and controls come after the tint, so that they read as well by night.
        canvas.tint(self._session.tint)
        for spot, target in placed:
            self._draw_label(canvas, spot, *target.areas)
        widgets.plate(canvas, layout["title"], self._title)
        widgets.plate(canvas, layout["stars"], self._tally(), ("star", colors["star"]))
        if status := self.status():
            widgets.plate(canvas, layout["status"], status)
        widgets.button(canvas, layout["back"], settings.say(self._back_word), "back")
        widgets.focus_ring(canvas, self.targets[self.focus].areas[-1])

    def _choose(self, spot: Spot) -> None:
        self._session.audio.play("locked" if spot.needs else "choose")
        if spot.needs:
            self._shaken = spot.id, self.steps + SHAKE_STEPS
        else:
            spot.enter()

    def _shake(self, spot: Spot) -> float:
        left = self._shaken[1] - self.steps if spot.id == self._shaken[0] else 0
        return math.sin(left) * 2 * self._settings.gap * max(0, left) / SHAKE_STEPS

    def _note(self, spot: Spot) -> str:
        return self._settings.say("needs", count=spot.needs) if spot.needs else spot.tally

    def _draw_label(self, canvas: Canvas, spot: Spot, icon: Rect, label: Rect) -> None:
        settings = self._settings
        colors, gap, note_style = settings.colors, settings.gap, settings.styles["markerNote"]
        canvas.panel(label, colors["panel"], alpha=widgets.PLATE_ALPHA)
        name = label.inset(2.5 * gap, gap)
        if note := self._note(spot):
            name = name._replace(h=name.h - note_style.line_height)
            row = Rect(name.x, name.bottom, name.w, note_style.line_height)
            star = None if spot.needs else ("star", colors["star"])
            widgets.caption(canvas, row, note, note_style, colors["softText"], star)
        canvas.text(spot.marker.text, name, settings.styles["marker"], colors["text"])
        if spot.needs:
            badge = icon.centred((11 * gap, 11 * gap)).moved(self._shake(spot), 0)
            canvas.panel(badge, colors["panel"], alpha=widgets.PLATE_ALPHA, radius=6)
            canvas.icon("padlock", badge.inset(2.5 * gap, 2.5 * gap), colors["text"])
        elif spot.done:
            badge = Rect(label.right - 2.5 * gap, label.y - 6 * gap, 8 * gap, 8 * gap)
            canvas.icon("star", badge.inset(-0.8 * gap, -0.8 * gap), colors["panel"])
            canvas.icon("star", badge, colors["star"])


class MapScene(WorldScene):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "map", session.game.title, session.game.map_image, "menu")

    def _find_spots(self) -> list[Spot]:
        session, spots = self._session, []
        earned = session.progress.stars(session.game)
        for place in session.game.places:
            stars, total = session.progress.stars_in(place), len(place.stars)
            needs = stars_short(place.required_stars, earned)
            tally = self._settings.say("stars", count=stars, total=total) if total else ""
            enter = partial(session.go.place, place)
            spots.append(Spot(place.id, place.marker, needs, 0 < stars == total, tally, enter))
        return spots

    def _tally(self) -> str:
        game = self._session.game
        stars = self._session.progress.stars(game)
        return self._settings.say("stars", count=stars, total=total_stars(game))

    def status(self) -> str:
        if locked := [spot for spot in self.spots if spot.needs]:
            spot = min(locked, key=lambda each: each.needs)
            return self._settings.say("opensNext", name=spot.marker.text, count=spot.needs)
        game = self._session.game
        if left := total_stars(game) - self._session.progress.stars(game):
            return self._settings.say("starsLeft", count=left)
        return self._settings.say("allStars") if total_stars(game) else ""


class PlaceScene(WorldScene):
    def __init__(self, session: Session, place: Place) -> None:
        super().__init__(session, place.id, place.marker.text, place.image, "map")
        self.place = place

    def _find_spots(self) -> list[Spot]:
        place, progress, go = self.place, self._session.progress, self._session.go

        def spot(lock: Interaction | Course, enter: Callable[[], None]) -> Spot:
            assert lock.marker is not None
            needs = progress.needs_in(place, lock)
            return Spot(lock.id, lock.marker, needs, lock.id in progress.completed, "", enter)

        spots = [spot(each, partial(go.interaction, place, each)) for each in place.interactions]
        return spots + [spot(each, partial(go.course, each)) for each in place.courses]

    def _tally(self) -> str:
        stars = self._session.progress.stars_in(self.place)
        return self._settings.say("stars", count=stars, total=len(self.place.stars))
