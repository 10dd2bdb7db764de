"""Plays a whole game, from its first screen to its last star.

It knows the right answers from the pack, but changes nothing except by input, and checks that
each input had its effect. Markers are always clicked; the rest is done by pointer or by keys,
as the seed decides.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from contentkit.playtest.hands import Hands, StuckError
from contentkit_runtime.model.places import Answer
from contentkit_runtime.model.screens import choices_of, route_to
from contentkit_runtime.ui.scenes.base import Scene
from contentkit_runtime.ui.scenes.question import STAR_GROWS_FOR_STEPS, QuestionScene
from contentkit_runtime.ui.scenes.world import WorldScene
from contentkit_runtime.ui.session import Session


class Bot:
    """`look` is called with a name for each screen, and each state of one, that is met."""

    def __init__(self, session: Session, seed: int, look: Callable[[str], None]) -> None:
        self._session, self._game = session, session.game
        self._hands, self._rng, self._look = Hands(session), Random(seed), look

    @property
    def _scene(self) -> Scene:
        return self._session.stage.scene

    def follow(self, route: list[int]) -> None:
        """From the first screen, make these choices in turn."""
        self._hands.wait()
        self._look(self._scene.name)
        for number in route:
            self._go(f":{number}", f"Choice {number + 1} of `{self._scene.name}`")
            self._look(self._scene.name)

    def play(self) -> None:
        """Raises StuckError if the game cannot be completed."""
        route = route_to(self._game.start, self._game.screens, "new-game", "continue")
        self.follow(route or [])
        if isinstance(self._scene, WorldScene):
            self._play_world(self._scene)
        elif self._game.places:
            raise StuckError("No choice leads from the first screen to the map.")

    def _play_world(self, scene: WorldScene) -> None:
        """Enter each marker of the map, or of a place, as it opens."""
        entered: set[str] = set()
        while spot := next((s for s in scene.spots if not s.needs and s.id not in entered), None):
            entered.add(spot.id)
            label = f"The marker of {spot.marker.text} (`{spot.id}`)"
            self._hands.click(spot.id, label)
            inner = self._scene
            if inner is scene or inner.name != spot.id:
                raise StuckError(f"{label} did not open when it was clicked.")
            self._look(inner.name)
            if isinstance(inner, WorldScene):
                self._play_world(inner)
            elif isinstance(inner, QuestionScene):
                self._play_question(inner)
            if self._scene is inner:
                self._go(":back", f"The back button of `{inner.name}`")
            if not isinstance(self._scene, WorldScene) and self._pass_ending(scene):
                return
        if locked := next((each for each in scene.spots if each.needs), None):
            raise StuckError(f"{locked.marker.text} (`{locked.id}`) never opens.")
        self._look(f"{scene.name}-done")

    def _pass_ending(self, scene: WorldScene) -> bool:
        """Look at the ending and close it if it can be closed. Returns whether play is over."""
        self._look(self._scene.name)
        ending = self._game.screens.get(self._scene.name)
        actions = [choice.action for choice in choices_of(ending)] if ending else []
        if "back" in actions and self._scene.name == self._game.ending:
            self._go(f":{actions.index('back')}", "The ending's button")
        return self._scene is not scene

    def _play_question(self, scene: QuestionScene) -> None:
        quiz = scene.quiz
        if wrong := next((each for each in quiz.answers if not each.correct), None):
            self._answer(scene, wrong)
            self._look(f"{scene.name}-wrong")
        for answer in (each for each in quiz.answers if each.correct):
            if quiz.interaction.hints:
                self._choose(":hint", f"The hint button of `{scene.name}`")
                self._look(f"{scene.name}-hint")
            self._answer(scene, answer)
        if scene.name not in self._session.progress.completed:
            raise StuckError(f"Every right answer of `{scene.name}` earned no star.")
        self._hands.wait(STAR_GROWS_FOR_STEPS)
        self._look(f"{scene.name}-done")

    def _answer(self, scene: QuestionScene, answer: Answer) -> None:
        label = f"Answer `{answer.id}` of `{scene.name}`"
        self._choose(answer.id, label)
        if scene.message != answer.response or (answer.id in scene.quiz.found) != answer.correct:
            raise StuckError(f"{label} did not respond.")

    def _go(self, key: str, label: str) -> None:
        before = self._scene
        self._choose(key, label)
        if self._scene is before:
            raise StuckError(f"{label} did nothing.")

    def _choose(self, key: str, label: str) -> None:
        keys = self._game.settings.keys
        if keys["next"] and keys["choose"] and self._rng.random() < 0.5:
            self._hands.choose_by_keys(key, label)
        else:
            self._hands.click(key, label)
