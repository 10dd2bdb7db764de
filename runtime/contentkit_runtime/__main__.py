"""`python -m contentkit_runtime PACK` plays a pack without the authoring code."""

import argparse
from pathlib import Path

from contentkit_runtime.pack import PackError
from contentkit_runtime.ui.launch import play
from contentkit_runtime.ui.window import NoDisplayError


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m contentkit_runtime", description="Play a pack."
    )
    parser.add_argument("pack", type=Path, help="the folder that holds manifest.json")
    folder = parser.parse_args().pack
    if not folder.exists():
        parser.exit(2, f"error: {folder} does not exist.\n")
    try:
        failure = play(folder)
    except PackError as error:
        failure = str(error)
    except NoDisplayError as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)
    if failure:
        parser.exit(1, f"error: {failure}\n")


if __name__ == "__main__":
    main()
