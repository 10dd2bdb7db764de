"""Whatever is done to a project, it gets diagnostics and not a crash, and what passes plays."""

import tempfile
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support import HAT, PLACE, SmallProject, run

SCREENS = "screens/all.yaml"
ODD = [
    None,
    "",
    " ",
    "x",
    "0",
    "1",
    -1,
    0,
    1,
    2.5,
    10**30,
    True,
    [],
    {},
    [[]],
    [{}],
    [1, 2],
    {"a": 1},
]
ODD += ["art/pier.png", "art", "menu", "open", "back", "#FFFFFF", "a\0b", "box", "\u200b"]


def full_project(root):
    project = SmallProject(root)
    project.image("art/info/error.png")
    project.add(
        "game.yaml",
        """\
        start: main
        ending: box
        map: {image: art/pier.png}
        infoBox: {folder: art/info, errorImage: error, background: art/pier.png}
        dayNight: {seconds: 9, tints: [{at: 0.5, color: "#808080"}]}
        layout: {infoBox: {image: {source: [0, 0, 40, 40], game: [0, 0, 1, 1]}}}
        textStyles: {answer: {lineHeight: 60, lines: 2}}
        keys: {hint: [x]}
        words: {needs: {one: Nearly}}
        """,
    )
    project.replace("game.yaml", "[960, 540]", "[96, 54]")
    project.replace(PLACE, "200px", "20px")
    project.write(
        SCREENS,
        """\
        id: main
        kind: menu
        items: [{label: Go, action: new-game}, {label: Read, action: open, screen: box}]
        tileMap: {tiles: {a: {frames: [art/pier.png], seconds: 1}}, grid: [aa, aa]}
        ---
        {id: box, kind: info-box, image: error, text: Hi, buttons: [{label: OK, action: back}]}
        """,
    )
    return project


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


def check(project):
    result = run("validate", project.root)
    assert result.exit_code in (0, 1), result.output
    if result.exit_code == 0:
        played = run("playtest", project.root)
        assert (
            played.exit_code == 0
            or "cannot be clicked" in played.output
            or "limit" in played.output
        )


def test_the_project_that_is_mutated_is_sound(tmp_path):
    assert run("playtest", full_project(tmp_path).root).exit_code == 0


@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_changed_values(rng):
    with tempfile.TemporaryDirectory() as folder:
        project = full_project(Path(folder))
        name = rng.choice(["game.yaml", PLACE, HAT, SCREENS])
        documents = list(yaml.safe_load_all(project.read(name)))
        holder, key = rng.choice(list(slots(documents)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(ODD)
        project.write(name, yaml.safe_dump_all(documents).encode())
        check(project)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_changed_characters(rng):
    with tempfile.TemporaryDirectory() as folder:
        project = full_project(Path(folder))
        name = rng.choice(["game.yaml", PLACE, HAT, SCREENS])
        text = project.read(name)
        at = rng.randrange(len(text))
        typed = rng.choice([*"\t\n\"'[]{}:,#&*!|>%-? ", "", "---\n", "<<: "])
        project.write(name, (text[:at] + typed + text[at + rng.randrange(3) :]).encode())
        check(project)
