"""`content play` and `content playtest`."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from contentkit.cli.building import build_pack
from contentkit.cli.output import FAULTS, PATH, format_option, progress_bar, say, say_error
from contentkit.cli.sharing import package, report
from contentkit.cli.solving import solve
from contentkit.cli.strings import strings
from contentkit.cli.trials import trials_as_json, trials_as_text
from contentkit.diagnostics.phrases import closest, counted
from contentkit.errors import CannotRunError
from contentkit.source.files import find_root, is_pack
from contentkit_runtime import PackError
from contentkit_runtime.languages import UnknownLanguageError

if TYPE_CHECKING:
    from contentkit.playtest.run import Outcome

_game_argument = click.argument("game", metavar="[PROJECT or PACK]", type=PATH, required=False)
_language_option = click.option(
    "--language", metavar="L", help="Play in this language, such as fr."
)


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
@click.option("--record", type=PATH, metavar="FILE", help="Save the inputs, for playtest --replay.")
@_language_option
def play(game: Path | None, at: str | None, record: Path | None, language: str | None) -> None:
    """Play in a window. A project is built first, as a draft."""
    from contentkit_runtime.ui import launch
    from contentkit_runtime.ui.navigation import UnknownIdError
    from contentkit_runtime.ui.window import NoDisplayError

    try:
        with _pack_of(game, draft=True) as pack:
            failure = launch.play(pack, at, record, language)
    except PackError as error:
        failure = str(error)
    except (NoDisplayError, UnknownLanguageError) as error:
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
@click.option(
    "--runs",
    type=click.IntRange(1),
    metavar="N",
    help="Also fly each shooter level N times, to show how hard it is.",
)
@click.option("--screenshots", type=PATH, metavar="DIR", help="Save every screen that is met.")
@click.option(
    "--replay", type=PATH, metavar="FILE", help="Repeat a recording, in place of the bot."
)
@_language_option
@format_option
def playtest(
    game: Path | None,
    seed: int,
    runs: int | None,
    screenshots: Path | None,
    replay: Path | None,
    language: str | None,
    format_: str,
) -> None:
    """Let a bot play the whole game, with no window. A project is built first."""
    from contentkit.playtest import run
    from contentkit.playtest.trials import run_trials
    from contentkit_runtime.pack import load_pack
    from contentkit_runtime.recording import RecordingError, read_recording

    trials = []
    try:
        recording = read_recording(replay) if replay else None
        # `play` records a project as a draft, so a replay must build the same.
        with _pack_of(game, draft=bool(recording)) as folder:
            pack = load_pack(folder)
            outcome = (
                run.replay(pack, recording, screenshots)
                if recording
                else run.playtest(pack, seed, screenshots, language)
            )
        if runs:
            with progress_bar() as progress:
                trials = run_trials(pack.game, runs, seed, progress)
    except PackError as error:
        outcome = run.Outcome(str(error))
    except (RecordingError, UnknownLanguageError) as error:
        raise CannotRunError(str(error)) from None
    if outcome.problem:
        say_error(outcome.problem)
    if format_ == "json":
        result = {
            "completed": not outcome.problem,
            "stars": outcome.stars,
            "levels": [dataclasses.asdict(each) for each in outcome.levels],
            "problem": outcome.problem,
        }
        result |= {"steps": outcome.steps} if replay else {}
        result |= {"runs": list(map(trials_as_json, trials))} if runs else {}
        click.echo(json.dumps(result))
    elif outcome.steps:
        for line in _outcome_as_text(outcome, screenshots, replayed=bool(replay)):
            say(line)
        if runs:
            for line in ["", *trials_as_text(trials)] if trials else ["There is no shooter level."]:
                say(line)
    if outcome.problem:
        sys.exit(FAULTS)


def _outcome_as_text(outcome: Outcome, folder: Path | None, *, replayed: bool) -> Iterator[str]:
    for level in (each for each in outcome.levels if each.cleared or not replayed):
        losses = f", lost {counted(level.losses, 'time')}" if level.losses else ""
        yield f"{level.kind:<8}{level.id}: {'cleared' if level.cleared else 'not cleared'}{losses}"
    stars = f"{outcome.stars} of {counted(outcome.total_stars, 'star')}"
    saved = f", {counted(len(outcome.screenshots), 'screenshot')} in {folder}" if folder else ""
    verdict = f"{'Did not complete' if outcome.problem else 'Completed'} the game"
    repeated = f"Repeated {counted(outcome.steps, 'step')} exactly"
    yield f"{repeated if replayed else verdict}: {stars}{saved}."


COMMANDS = [play, playtest, solve, strings, report, package]
