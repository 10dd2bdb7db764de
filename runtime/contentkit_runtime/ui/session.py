"""One sitting at a game: its progress, and which scene follows which."""

from __future__ import annotations

import logging
from collections.abc import Callable
from random import Random

from contentkit_runtime.model import Choice, InfoBox, Interaction, Menu, Place, Screen
from contentkit_runtime.pack import Pack, PackError
from contentkit_runtime.progress import Progress, total_stars
from contentkit_runtime.save import SaveStore
from contentkit_runtime.settings import STEPS_PER_SECOND, Color, Settings
from contentkit_runtime.ui.audio import Audio
from contentkit_runtime.ui.scenes.base import Scene
from contentkit_runtime.ui.scenes.info_box import ErrorScene, InfoBoxScene
from contentkit_runtime.ui.scenes.menu import MenuScene
from contentkit_runtime.ui.scenes.question import QuestionScene
from contentkit_runtime.ui.scenes.world import MapScene, PlaceScene
from contentkit_runtime.ui.stage import Stage
from contentkit_runtime.ui.window import Window

log = logging.getLogger("contentkit_runtime")


class UnknownIdError(Exception):
    """No definition has the id that the game was asked to start at."""

    def __init__(self, known: set[str]) -> None:
        super().__init__()
        self.known = known


def error_scene(
    settings: Settings, main: str, extra: str, button: str, then: Callable[[], None]
) -> ErrorScene:
    box = InfoBox(
        "error", settings.error_token, main, extra, (Choice(settings.say(button), "back"),)
    )
    return ErrorScene(box, settings, lambda _: then())


class Session:
    """With no `saves`, nothing is read from disk or written to it."""

    def __init__(
        self, pack: Pack, window: Window, saves: SaveStore | None, seed: int | None = None
    ) -> None:
        self.game = pack.game
        self.stage = Stage(window, pack.game.settings, pack)
        self.audio = Audio(pack)
        self.rng = Random(seed)
        self.failure: str | None = None
        self._say = pack.game.settings.say
        self._saves = saves
        self._unsaved = False
        self.progress, trouble = saves.load() if saves else (Progress(), None)
        self.stage.show([self._screen(self.game.start)])
        if trouble:
            main = self._say(trouble.word, file=trouble.file, reason=trouble.reason)
            self._warn(main, self._say("saveRestored" if trouble.restored else "saveRestarted"))
        if not self.audio.available:
            log.warning(self._say("noAudio"))
            self.stage.notify(self._say("noAudio"))

    @property
    def tint(self) -> Color:
        cycle = self.game.day_cycle
        return cycle.tint(self.stage.steps / STEPS_PER_SECOND) if cycle else (255, 255, 255)

    def frame(self, steps: int = 1) -> None:
        """Run a frame. Whatever fails in it is shown on the error screen."""
        try:
            self.stage.frame(steps)
        except Exception as error:
            if self.failure:
                self.stage.stop()
                return
            known = isinstance(error, PackError)
            self.failure = str(error) if known else f"{type(error).__name__}: {error}"
            settings, extra = self.game.settings, self._say("failure")
            self.stage.show([error_scene(settings, self.failure, extra, "quit", self.stage.stop)])

    def run(self) -> None:
        try:
            self.stage.run(self.frame)
        finally:
            if self._unsaved:
                self.save()

    def save(self) -> None:
        if self._saves is None:
            return
        try:
            self._saves.store(self.progress)
        except OSError as error:
            if not self._unsaved:
                reason = error.strerror or error
                self._warn(self._say("saveFailed", reason=reason), self._say("saveRetry"))
            self._unsaved = True
        else:
            self._unsaved = False

    def jump_to(self, wanted: str) -> None:
        """Open the screen that shows a definition, locked or not, over those that lead to it."""
        if wanted in self.game.screens:
            if self.game.screens[wanted] is not self.game.start:
                self.stage.push(self._screen(self.game.screens[wanted]))
            return
        for place in self.game.places:
            holder = next((each for each in place.interactions if wanted in _ids_in(each)), None)
            if holder or wanted == place.id:
                self._enter_map()
                self.enter_place(place)
                if holder:
                    self.enter_interaction(place, holder)
                return
        places = self.game.places
        inner = (id for place in places for each in place.interactions for id in _ids_in(each))
        raise UnknownIdError({*self.game.screens, *(place.id for place in places), *inner})

    def enter_place(self, place: Place) -> None:
        self.stage.push(PlaceScene(self, place))

    def enter_interaction(self, place: Place, interaction: Interaction) -> None:
        self.stage.push(QuestionScene(self, place, interaction))

    def leave_interaction(self, earned_star: bool) -> None:
        self.leave()
        last_star = earned_star and self.progress.stars(self.game) == total_stars(self.game)
        if last_star and self.game.ending:
            self.stage.push(self._screen(self.game.screens[self.game.ending]))

    def leave(self) -> None:
        """Go back one scene. With nothing behind it, that is the start screen."""
        behind = self.stage.scenes[:-1]
        if behind or self.stage.scene.name != self.game.start.id:
            self.stage.show(behind or [self._screen(self.game.start)])

    def _enter_map(self) -> None:
        menus = (scene for scene in self.stage.scenes if isinstance(scene, MenuScene))
        self.stage.show([next(menus, None) or self._screen(self.game.start), MapScene(self)])

    def _screen(self, screen: Screen) -> Scene:
        if isinstance(screen, Menu):
            return MenuScene(screen, self.game.settings, self._perform, self.leave)
        return InfoBoxScene(screen, self.game.settings, lambda n: self._perform(screen.buttons[n]))

    def _perform(self, choice: Choice) -> None:
        self.audio.play("choose")
        if choice.action == "new-game" and self.progress.begun:
            self._confirm_start_over()
        elif choice.action in ("new-game", "continue"):
            self._enter_map()
        elif choice.action == "open" and choice.screen:
            self._open(choice.screen)
        elif choice.action == "back":
            self.leave()
        elif choice.action == "quit":
            self.stage.stop()

    def _open(self, screen_id: str) -> None:
        scenes = self.stage.scenes
        for depth, scene in enumerate(scenes):
            if isinstance(scene, MenuScene) and scene.name == screen_id:
                self.stage.show(scenes[: depth + 1])
                return
        # An info box gives way to what it opens, so that pages of them close as one.
        behind = scenes[:-1] if isinstance(self.stage.scene, InfoBoxScene) else scenes
        self.stage.show([*behind, self._screen(self.game.screens[screen_id])])

    def _confirm_start_over(self) -> None:
        def answered(button: int) -> None:
            if button == 0:
                self.progress = Progress()
                self._enter_map()
                self.save()
            else:
                self.leave()

        say, settings = self._say, self.game.settings
        buttons = (Choice(say("startOver"), "new-game"), Choice(say("cancel"), "back"))
        main, extra = say("startOverQuestion"), say("startOverWarning")
        box = InfoBox("start-over", settings.error_token, main, extra, buttons)
        self.stage.push(ErrorScene(box, settings, answered))

    def _warn(self, main: str, extra: str) -> None:
        log.warning("%s %s", main, extra)
        self.stage.push(error_scene(self.game.settings, main, extra, "ok", self.leave))


def _ids_in(interaction: Interaction) -> set[str]:
    answers, hints = interaction.answers, interaction.hints
    return {interaction.id, *(each.id for each in answers), *(each.id for each in hints)}
