"""Times `content atlas` beside AssetPack, at ten times the size, and on a local Dask cluster.

Arguments choose parts: peer, scaling, packing, cluster. `--art DIR` and `--large-art DIR` take
the place of the generated folders.
"""

# ruff: noqa: T201
import argparse
import json
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from art_folders import write_art
from PIL import Image

from contentkit.baking.packing import plan_pages

HERE, CONTENT = Path(__file__).parent, Path(sys.executable).with_name("content")
# A child's peak memory starts at its parent's, so the parent must be a small process.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


def measure(command):
    """Seconds, and peak megabytes."""
    output = subprocess.check_output([sys.executable, "-c", STOPWATCH, *command])
    return tuple(map(float, output.split()))


def ours(art, out, *more):
    options = ["--scale", "0.25", "--export", "pixi", "--cache-dir", f"{out}-cache"]
    return [CONTENT, "atlas", art, "-o", out, *options, *more]


def forget(out):
    for folder in (out, f"{out}-cache"):
        shutil.rmtree(folder, ignore_errors=True)
    os.sync()


def cold(art, out, *more):
    forget(out)
    return measure(ours(art, out, *more))


def medians(runs):
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def repaint(path, number, grow):
    with Image.open(path) as image:
        image = image.resize((image.width + grow, image.height + grow))
    image.paste(
        (number, 0, 0, 255),
        (image.width // 2, image.height // 2, image.width // 2 + 20, image.height // 2 + 20),
    )
    image.save(path)


def fill(out):
    sheets = [json.loads(path.read_bytes()) for path in out.glob("*.json")]
    rects = [{tuple(each["frame"].values()) for each in s["frames"].values()} for s in sheets]
    used = sum((width + 2) * (height + 2) for page in rects for _, _, width, height in page)
    return used / sum(math.prod(sheet["meta"]["size"].values()) for sheet in sheets)


def peer(scratch, options):
    art = shutil.copytree(options.art, scratch / "parent" / "art")
    sprites = sorted((art / "sprites").iterdir(), key=lambda path: path.stat().st_size)
    outs = {"ours": scratch / "ours", "AssetPack": scratch / "theirs"}
    commands = {
        "ours": ours(art, outs["ours"]),
        "AssetPack": ["node", HERE / "assetpack.js", art.parent, outs["AssetPack"]],
    }
    sprite, runs = sprites[len(sprites) // 2], defaultdict(lambda: defaultdict(list))
    for number in range(options.runs):
        for case, prepare in {
            "cold": lambda: [forget(out) for out in outs.values()],
            "repainted": lambda n=number: repaint(sprite, n, 0),
            "resized": lambda n=number: repaint(sprite, n, 40),
            **dict.fromkeys(["unchanged", "unchanged ", "unchanged  "], os.sync),
        }.items():
            prepare()
            for tool, command in commands.items():
                runs[case.strip()][tool].append(measure(command))
    for case, tools in runs.items():
        (seconds, peak), (their_seconds, their_peak) = map(medians, tools.values())
        print(
            f"{case}: {seconds:.2f} s against {their_seconds:.2f} s, "
            f"{their_seconds / seconds:.1f} times as fast;",
            end=" ",
        )
        print(f"{peak:.0f} MB against {their_peak:.0f} MB")
    for tool, out in outs.items():
        megabytes = sum(path.stat().st_size for path in out.iterdir()) / 1e6
        print(f"{tool}: {megabytes:.1f} MB of output, pages {fill(out):.1%} full")


def scaling(scratch, options):
    if not options.large_art:
        write_art(scratch / "large", 10)
    folders = options.art, options.large_art or scratch / "large"
    runs = [[cold(art, scratch / "out") for art in folders] for _ in range(options.runs)]
    small, large = map(medians, zip(*runs, strict=True))
    for unit, one, ten in zip(("s", "MB"), small, large, strict=True):
        print(f"ten times the art: {ten:.1f} {unit} against {one:.1f} {unit}, {ten / one:.2f}-fold")
    print(f"ten times the art: pages {fill(scratch / 'out'):.1%} full")


def packing(scratch, options):
    rng = random.Random(0)
    for count in (8, 30, 120):
        sets = [
            [(rng.randint(16, 240), rng.randint(16, 240)) for _ in range(count)] for _ in range(10)
        ]
        command = ["node", HERE / "smallest_page.js"]
        theirs = json.loads(subprocess.check_output(command, input=json.dumps(sets).encode()))
        plans = (plan_pages([[size] for size in sizes], 2048, 2) for sizes in sets)
        ratios = [math.prod(page.size) / area for (page,), area in zip(plans, theirs, strict=True)]
        print(
            f"{count} sprites: {statistics.median(ratios):.3f} of maxrects-packer's best area, "
            f"at worst {max(ratios):.3f}"
        )


def cluster(scratch, options):
    from distributed import LocalCluster

    tiny = scratch / "tiny"
    tiny.mkdir()
    Image.new("RGB", (8, 8)).save(tiny / "dot.png")
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet) as local:
        for name, art in (("one dot", tiny), ("the art", options.art)):
            for place, more in (
                ("here", []),
                ("cluster", ["--scheduler", local.scheduler_address]),
            ):
                seconds, peak = medians(
                    cold(art, scratch / "out", *more) for _ in range(options.runs)
                )
                print(f"{name}, {place}: {seconds:.2f} s, {peak:.0f} MB")


def main():
    parts = {part.__name__: part for part in (peer, scaling, packing, cluster)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--art", type=Path)
    parser.add_argument("--large-art", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.art:
            write_art(art := Path(scratch, "art"))
            options.art = art
        for name in options.parts:
            parts[name](Path(scratch), options)


if __name__ == "__main__":
    main()
