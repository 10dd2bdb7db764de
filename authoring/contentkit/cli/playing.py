"""`content play` and `content playtest`."""

from __future__ import annotations

import contextlib
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from contentkit.cli.building import build_pack
from contentkit.cli.output import FAULTS, PATH, format_option, say, say_error
from contentkit.diagnostics.phrases import closest, counted
from contentkit.errors import CannotRunError
from contentkit.source.files import find_root, is_pack
from contentkit_runtime import PackError

_game_argument = click.argument("game", metavar="[PROJECT or PACK]", type=PATH, required=False)


@contextlib.contextmanager
def _pack_of(game: Path | None, *, draft: bool) -> Iterator[Path]:
    """A pack as it is, or a project built aside so that its own build folder stays as it was."""
    if game is not None and is_pack(game):
        yield game
        return
    root = find_root(game)
    with tempfile.TemporaryDirectory(prefix="contentkit-", ignore_cleanup_errors=True) as folder:
        if build_pack(root, Path(folder), draft=draft, aside=True) is None:
            raise PackError("The content has errors, so there is no pack to play.")
        yield Path(folder)


@click.command()
@_game_argument
@click.option("--at", metavar="ID", help="Start at this definition, and leave the save alone.")
def play(game: Path | None, at: str | None) -> None:
    """Play in a window. A project is built first, as a draft."""
    from contentkit_runtime.ui import launch
    from contentkit_runtime.ui.navigation import UnknownIdError
    from contentkit_runtime.ui.window import NoDisplayError

    try:
        with _pack_of(game, draft=True) as pack:
            failure = launch.play(pack, at)
    except PackError as error:
        failure = str(error)
    except NoDisplayError as error:
        raise CannotRunError(str(error)) from None
    except UnknownIdError as error:
        guess = closest(str(at), error.known)
        hint = f" Did you mean `{guess}`?" if guess else ""
        raise CannotRunError(f"Nothing in the game has the id `{at}`.{hint}") from None
    if failure:
        say_error(failure)
        sys.exit(FAULTS)


@click.command()
@_game_argument
@click.option("--seed", type=int, default=0, help="Chooses the shuffles and the bot's inputs.")
@click.option("--screenshots", type=PATH, metavar="DIR", help="Save every screen that is met.")
@format_option
def playtest(game: Path | None, seed: int, screenshots: Path | None, format_: str) -> None:
    """Let a bot play the whole game, with no window. A project is built first."""
    from contentkit.playtest import run

    try:
        with _pack_of(game, draft=False) as pack:
            outcome = run.playtest(pack, seed, screenshots)
    except PackError as error:
        outcome = run.Outcome(0, 0, 0, str(error))
    if outcome.problem:
        say_error(outcome.problem)
    if format_ == "json":
        result = {"completed": not outcome.problem, "stars": outcome.stars, "levels": []}
        click.echo(json.dumps(result | {"problem": outcome.problem}))
    elif outcome.screens:
        stars = f"{outcome.stars} of {counted(outcome.total_stars, 'star')}"
        saved = (
            f", {counted(outcome.screens, 'screenshot')} in {screenshots}" if screenshots else ""
        )
        say(f"{'Did not complete' if outcome.problem else 'Completed'} the game: {stars}{saved}.")
    if outcome.problem:
        sys.exit(FAULTS)


COMMANDS = [play, playtest]
