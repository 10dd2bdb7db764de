"""The ways into the runtime from outside: play a pack, or show one info box."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from pathlib import Path

import pygame

from contentkit_runtime.model.screens import Choice, InfoBox
from contentkit_runtime.pack import PackError, load_pack
from contentkit_runtime.recording import Recorder
from contentkit_runtime.save import SaveStore, save_folder
from contentkit_runtime.settings import Settings
from contentkit_runtime.ui.scenes.info_box import InfoBoxScene, error_scene
from contentkit_runtime.ui.session import Session
from contentkit_runtime.ui.stage import Stage
from contentkit_runtime.ui.window import NoDisplayError, Window


def play(folder: Path, at: str | None = None, record: Path | None = None) -> str | None:
    """Play until the player quits, and return the failure that ended the game, if one did.

    Starting `at` a definition uses no save. A pack that will not open is shown on the error
    screen, where there is a display, and then raised.
    """
    try:
        pack = load_pack(folder)
        game = pack.game
        draft = f" ({game.settings.say('draft')})" if pack.manifest["draft"] else ""
        window = Window.open(game.settings.size, game.title + draft)
        session = Session(pack, window, SaveStore(save_folder(game.name)) if at is None else None)
        if at is not None:
            session.go.jump_to(at)
        with record.open("w", encoding="utf-8") if record else contextlib.nullcontext() as file:
            if file:
                start = pack.manifest["hash"], session.seed, at, session.progress
                session.stage.recorder = Recorder(file, *start)
            session.run()
        return session.failure
    except PackError as error:
        with contextlib.suppress(NoDisplayError):
            _show_failure(str(error))
        raise
    finally:
        pygame.quit()


def _show_failure(message: str) -> None:
    settings = Settings.from_data({})
    stage = Stage(Window.open(settings.size, "contentkit"), settings, None)
    # Nobody can dismiss a box on a driver that shows nothing.
    if pygame.display.get_driver() not in ("dummy", "offscreen"):
        stage.push(error_scene(settings, message, settings.say("failure"), "quit", stage.stop))
        stage.run()


def ask(
    token: str | None, main: str, extra: str, buttons: Sequence[str], folder: Path | None
) -> int | None:
    if isinstance(buttons, str) or not 1 <= len(buttons) <= 3:
        raise ValueError("An info box takes a list of one to three button labels.")
    pack = load_pack(folder) if folder else None
    if token is not None and (pack is None or token not in pack.manifest["tokens"]):
        known = f"it has {sorted(pack.manifest['tokens'])}" if pack else "no pack was given"
        raise ValueError(f"The pack has no info box image {token!r}: {known}.")
    settings = pack.game.settings if pack else Settings.from_data({})
    borrowed = pygame.display.get_init() and pygame.display.get_surface() is not None
    title = pack.game.title if pack else "contentkit"
    window = Window(settings.size) if borrowed else Window.open(settings.size, title)
    stage = Stage(window, settings, pack)
    chosen: list[int] = []

    def choose(button: int) -> None:
        chosen.append(button)
        stage.stop()

    box = InfoBox("info-box", token, main, extra, tuple(Choice(each, "back") for each in buttons))
    stage.push(InfoBoxScene(box, settings, choose))
    try:
        stage.run()
    finally:
        if not borrowed:
            pygame.display.quit()
    if borrowed and stage.window_closed:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    return chosen[0] if chosen else None
