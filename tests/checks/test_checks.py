import textwrap

import pytest

from support import HAT, LOST_HAT, PLACE, run, svg


def test_the_smallest_project_has_no_faults(project):
    result = run("validate", project.root, "--strict")
    assert (result.exit_code, project.faults()) == (0, [])


def test_each_repeat_of_an_id_is_reported_across_kinds_and_files(project):
    project.write("screens/a.yaml", "id: 3\nkind: info-box\ntext: A\n---\n" * 2)
    assert project.faults() == [("duplicate-id", "screens/a.yaml", line) for line in (1, 5)]
    assert project.diagnostics()[0]["related"][0]["line"] == 11


def test_a_file_with_a_schema_error_still_takes_part(project):
    project.replace(HAT, "20%", "wide")
    project.replace(HAT, "Stars: 0", "Stars: 3")
    project.replace(HAT, "{id: 4", "{id: 0")
    project.replace(HAT, "[2, 3]", "[2, 77]")
    codes = [(code, line) for code, _, line in project.faults()]
    assert codes == [
        ("schema", 7),
        ("unreachable", 8),
        ("duplicate-id", 13),
        ("unknown-reference", 13),
    ]


def test_each_bad_reference_of_a_hint_has_one_message(project):
    project.add_interaction("gull")
    project.replace(HAT, "[2, 3]", "[gull-right-0, gull, 99, 3]")
    found = [(each["code"], each["column"]) for each in project.diagnostics()]
    assert found == [("foreign-answer", 47), ("unknown-reference", 61), ("unknown-reference", 67)]


def test_a_place_that_needs_too_many_stars(project):
    for number in range(4):
        project.add_interaction(f"more-{number}")
    project.add_place("airport", stars=6)
    project.add_interaction("gate", "airport")
    project.add_interaction("lounge", "airport")
    project.add_place("moon", stars=7)
    found = project.only_fault()
    assert found["message"] == "Airport needs 6 stars, but only 5 can be earned before it"
    assert (found["file"], found["line"]) == ("places/airport.yaml", 7)
    project.replace("places/airport.yaml", "Stars: 6", "Stars: 5")
    assert project.faults() == []


def test_an_interaction_counts_only_the_stars_of_its_place(project):
    project.add_place("airport")
    project.add_interaction("gate", "airport", stars=1)
    message = "Gate needs 1 star, but none can be earned in Airport before it"
    assert project.only_fault()["message"] == message


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        (HAT, "place: 0", "place: 9", "unknown-reference"),
        (HAT, "text: The", "text: 'The", "syntax"),
        (HAT, "correct: true", "correct: false", "no-right-answer"),
        (HAT, "Stars: 0", "Stars: many", "schema"),
        (HAT, "id: 2, ", "", "schema"),
        (HAT, "art/lost-hat", "art/lost-hta", "missing-asset"),
        (PLACE, "id: 0\n", "", "schema"),
        (PLACE, "text: The", "text: 'The", "syntax"),
    ],
)
def test_one_fault_does_not_set_off_others(project, file, old, new, code):
    project.add_interaction("gull", stars=1)
    project.add_place("airport", stars=2)
    assert project.faults() == []
    project.replace(file, old, new)
    assert project.only_fault()["code"] == code


def test_a_nested_interaction_belongs_to_its_place(project):
    (project.root / HAT).unlink()
    nested = textwrap.indent(LOST_HAT.replace("place: 0\n", ""), "    ")
    project.add(PLACE, f"interactions:\n  - {nested.lstrip()}")
    assert project.faults() == []
    definitions = project.manifest()["definitions"]
    assert [(each["id"], each["place"]) for each in definitions["interaction"]] == [("1", "0")]
    assert "interactions" not in definitions["place"][0]


def test_a_path_without_extension_names_a_pair(project):
    project.replace(HAT, "art/lost-hat.png", "art/lost-hat")
    assert project.only_fault()["message"] == "art/lost-hat.svg does not exist"
    project.write("art/lost-hat.svg", svg())
    (hat,) = project.manifest()["definitions"]["interaction"]
    assert (hat["icon"], hat["image"]) == ("art/lost-hat.svg", "art/lost-hat.png")
    (project.root / "art/lost-hat.svg").unlink()
    project.add(HAT, "icon: art/pier-icon.png")
    assert project.faults() == []


def test_a_missing_file_is_one_fault_however_often_it_is_used(project):
    project.add_interaction("gull")
    (project.root / "art/lost-hat.png").unlink()
    found = project.only_fault()
    assert (found["code"], found["related"][0]["file"]) == ("missing-asset", HAT)


def test_letter_case_is_checked_on_every_system(project):
    project.replace(PLACE, "art/pier.png", "Art/Pier.png")
    assert project.only_fault()["message"] == "Art/Pier.png is spelt art/pier.png on disk"


@pytest.mark.parametrize("written", ["../outside.png", "art/link.png", "C:/art/pier.png"])
def test_nothing_outside_the_project_is_used(project, written):
    (project.root / "art/pier.png").rename(project.root.parent / "outside.png")
    if "link" in written:
        (project.root / written).symlink_to(project.root.parent / "outside.png")
    project.replace(PLACE, "art/pier.png", written)
    assert project.faults() == [("outside-project", PLACE, 4)]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "is an empty file"),
        (lambda data: data[:-30], "is cut off"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (lambda data: b"Dear artist,", "is not an image"),
    ],
)
def test_a_bad_image_says_how_it_is_bad(project, damage, words):
    project.write("art/pier.png", damage((project.root / "art/pier.png").read_bytes()))
    found = project.only_fault()
    assert (found["code"], found["line"]) == ("bad-asset", 4)
    assert words in found["message"]


@pytest.mark.parametrize("setting", ["font: art/pier.png", "sounds: {star: art/pier.png}"])
def test_fonts_and_sounds_are_read_too(project, setting):
    project.add("game.yaml", setting)
    assert project.faults() == [("bad-asset", "game.yaml", 5)]


def test_tokens_are_found_in_the_folder_that_the_game_names(project):
    project.write("screens/a.yaml", "id: a\nkind: info-box\ntext: A\nimage: wellcome\n")
    project.image("boxes/welcome.png", (400, 260))
    project.add("game.yaml", "infoBox: {folder: boxes}\nending: a")
    assert project.only_fault()["help"] == "Did you mean welcome?"
    project.replace("screens/a.yaml", "wellcome", "welcome")
    assert project.manifest()["tokens"] == {"welcome": "boxes/welcome.png"}


def test_packs_and_linked_images_are_not_unused(project):
    project.image("art/parts/wheel.png")
    project.write("art/cart.svg", svg('<image href="parts/wheel.png" width="40" height="20"/>'))
    project.add(HAT, "icon: art/cart.svg")
    project.build()
    assert project.faults() == []


def test_menus_must_lead_into_the_game(project):
    project.write("screens/a.yaml", "id: a\nkind: menu\nitems: [{label: Bye, action: quit}]\n")
    assert project.faults() == [("unreachable", "screens/a.yaml", 1)]


def test_tile_maps_are_whole(project):
    project.write(
        "screens/a.yaml",
        """\
        id: a
        kind: menu
        items: [{label: Go, action: new-game}]
        tileMap:
          tiles: {1: {frames: [art/pier.png]}}
          grid:
            - 111
            - 1 2
            - 11
        """,
    )
    assert [(code, line) for code, _, line in project.faults()] == [
        ("unknown-reference", 8),
        ("schema", 9),
    ]
