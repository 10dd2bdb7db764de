"""Runs a stack of scenes in a window: feeds the top one input, steps it and draws it."""

from __future__ import annotations

from collections.abc import Callable

import pygame

from contentkit_runtime.pack import Pack
from contentkit_runtime.settings import STEPS_PER_SECOND, Settings
from contentkit_runtime.ui import widgets
from contentkit_runtime.ui.canvas import Canvas
from contentkit_runtime.ui.keyboard import Keyboard
from contentkit_runtime.ui.scenes.base import Scene
from contentkit_runtime.ui.window import Window

# After a stall the game skips time, so that it does not race to catch up.
MOST_STEPS_PER_FRAME = 6


class Stage:
    def __init__(self, window: Window, settings: Settings, pack: Pack | None) -> None:
        self.window = window
        self.canvas = Canvas(settings, pack)
        self.scenes: list[Scene] = []
        self.running = True
        self.window_closed = False
        self.steps = 0
        self.notice = ""
        self._notice_ends = 0.0
        self._keyboard = Keyboard(settings)
        self._pressed: int | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def show(self, scenes: list[Scene]) -> None:
        """Replace the stack. Keys and buttons held now do nothing until they are released."""
        self.scenes = scenes
        self._keyboard.ignore_held()
        self._pressed = None
        self.scene.shown()

    def push(self, scene: Scene) -> None:
        self.show([*self.scenes, scene])

    def stop(self) -> None:
        self.running = False

    def notify(self, text: str) -> None:
        """Show a line over any scene for a few seconds."""
        self.notice = text
        seconds = self.canvas.settings.numbers["noticeSeconds"]
        self._notice_ends = self.steps + seconds * STEPS_PER_SECOND

    def run(self, frame: Callable[[int], None] | None = None) -> None:
        """Call `frame` with the number of steps that are due, until something stops the stage."""
        clock, due = pygame.time.Clock(), 0.0
        while self.running:
            due += clock.tick(STEPS_PER_SECOND) * STEPS_PER_SECOND / 1000
            steps, due = min(int(due), MOST_STEPS_PER_FRAME), due % 1
            (frame or self.frame)(steps)
            pygame.display.flip()

    def frame(self, steps: int = 1) -> None:
        for event in pygame.event.get():
            if self.running:
                self._handle(event)
        for _ in range(steps if self.running else 0):
            self._act(self._keyboard.step())
            self.scene.step()
            self.steps += 1
        if self.steps >= self._notice_ends:
            self.notice = ""
        self.canvas.begin(self.window.surface, self.window.viewport)
        self.scene.draw(self.canvas)
        if self.notice:
            widgets.plate(self.canvas, self.canvas.settings.layout["world"]["status"], self.notice)

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.running, self.window_closed = False, True
        elif event.type == pygame.KEYDOWN:
            shift = bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)
            self._act(self._keyboard.press(event.key, shift))
        elif event.type == pygame.KEYUP:
            self._keyboard.release(event.key)
        elif event.type == pygame.MOUSEMOTION and any(getattr(event, "rel", [True])):
            # A window that opens under a resting pointer reports a move of no distance.
            self._point(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed = self._point(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            pressed, self._pressed = self._pressed, None
            if pressed is not None and pressed == self._point(event.pos):
                self.scene.targets[pressed].choose()

    def _point(self, pixel: tuple[int, int]) -> int | None:
        """The target under the pointer. SDL reports a touch as a pointer too."""
        index = self.scene.target_at(self.window.viewport.to_game(pixel))
        if index is not None and self.scene.focus_follows_pointer:
            self.scene.focus = index
        return index

    def _act(self, actions: list[str]) -> None:
        scene = self.scene
        for action in actions:
            if action == "fullScreen":
                self.window.toggle_full_screen()
            elif self.scene is scene:
                scene.act(action)
