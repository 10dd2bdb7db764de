"""`content rename` changes an id or moves an asset, with every reference, all or nothing."""

import json

import pytest
import yaml

from support import GAME, HAT, LOST_HAT, PIER, PLACE, run, svg


def rename(project, old, new):
    result = run("rename", old, new, "--project", project.root)
    assert result.exit_code == 0, result.output
    assert project.diagnostics() == []


def refusal(project, old, new):
    before = project.snapshot()
    result = run("rename", old, new, "--project", project.root)
    assert (result.exit_code, project.snapshot()) == (2, before)
    return result.stderr


def test_only_the_id_and_its_references_change(project):
    hat = f"# In place: 0\n{LOST_HAT}".replace("\n", "\r\n")
    project.write(HAT, hat.encode("utf-16"))
    rename(project, "0", "pier")
    assert project.read(PLACE) == PIER.replace("id: 0", "id: pier")
    assert project.snapshot()[HAT] == hat.replace("\nplace: 0", "\nplace: pier").encode("utf-16")
    assert project.read("game.yaml") == GAME + 'renamed:\n  "0": pier\n'


def test_progress_counts_after_two_renames_and_one_back(project, start):
    player = start(project.build(), at="1")
    player.click("2")
    assert player.stars == 1
    for old, new in [("1", "hat"), ("hat", "cap"), ("cap", "hat")]:
        rename(project, old, new)
        assert start(project.build()).stars == 1
    assert yaml.safe_load(project.read("game.yaml"))["renamed"] == {"1": "hat", "cap": "hat"}
    assert "was once the id of `hat`" in refusal(project, "0", "cap")


def test_an_anchored_id_is_renamed_with_its_aliases(project):
    project.replace(HAT, "id: 2", "id: &upset 2")
    project.replace(HAT, "[2, 3]", "[*upset, 3]")
    rename(project, "2", "upset")
    assert "{id: &upset upset," in project.read(HAT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0", "1", "already the id at interactions/lost-hat.yaml"),
        ("0", "a b", "cannot be an id"),
        ("nowhere", "x", "neither an id nor"),
        ("art/pier.png", "art/Lost-Hat.png", "art/lost-hat.png already exists"),
        ("art/pier.png", "art/pier.jpg", "must keep its extension"),
        ("art/pier.png", "../pier.png", "outside the project"),
        ("art/pier.png", ".old/pier.png", "would be ignored"),
        ("art/pier.png", "build/pier.png", "among built files"),
        ("art/pier.png", "art/aux.png", "Windows cannot hold"),
        ("art/pier.png", "art/why?.png", "Windows cannot hold"),
    ],
)
def test_refusals(project, old, new, message):
    assert message in refusal(project, old, new)


def test_one_file_that_cannot_be_changed_stops_all(project):
    (project.root / HAT).chmod(0o444)
    assert "read-only" in refusal(project, "0", "pier")
    assert "read-only" in refusal(project, "art/lost-hat.png", "art/hats/hat.png")
    project.write("interactions/broken.yaml", 'place: 0\ntext: "open\n')
    assert "interactions/broken.yaml:2" in refusal(project, "0", "pier")


def test_an_asset_moves_with_its_paths(project, monkeypatch):
    project.replace(HAT, "art/lost-hat.png", "/art/pier.png")
    (project.root / "art/lost-hat.png").unlink()
    rename(project, "art/pier.png", "art/places/")
    assert "image: art/places/pier.png\n" in project.read(PLACE)
    assert "image: /art/places/pier.png\n" in project.read(HAT)
    monkeypatch.chdir(project.root / "art")
    rename(project, "places/pier.png", "jetty.png")
    assert "image: art/jetty.png\n" in project.read(PLACE)
    assert project.read("game.yaml") == GAME


def test_a_pair_moves_whole_or_is_written_out(project):
    project.write("art/lost-hat.svg", svg())
    project.replace(HAT, "lost-hat.png", "lost-hat")
    rename(project, "art/lost-hat", "art/hat")
    assert "image: art/hat\n" in project.read(HAT)
    rename(project, "art/hat.svg", "art/icons/hat.svg")
    hat = yaml.safe_load(project.read(HAT))
    assert (hat["image"], hat["icon"]) == ("art/hat.png", "art/icons/hat.svg")


def test_a_token_follows_its_file(project):
    project.write("art/info/hello.svg", svg())
    project.write("screens/hi.yaml", "id: hi\nkind: info-box\ntext: Hi\nimage: hello\n")
    project.add("game.yaml", "ending: hi")
    rename(project, "art/info/hello.svg", "art/info/welcome.svg")
    assert "image: welcome\n" in project.read("screens/hi.yaml")
    assert "must stay in art/info" in refusal(project, "art/info/welcome.svg", "art/x.svg")


def test_links_inside_svg_follow_either_end(project):
    project.write("art/icon.svg", svg('<image href="pier-icon.png" width="40" height="20"/>'))
    project.replace(PLACE, "pier-icon.png", "icon.svg")
    rename(project, "art/pier-icon.png", "art/raw/a b.png")
    rename(project, "art/icon.svg", "art/icons/pier.svg")
    assert 'href="../raw/a%20b.png"' in project.read("art/icons/pier.svg")


def test_an_art_rule_that_names_the_file_follows_it(project):
    project.add("game.yaml", "art:\n  rules:\n    - {files: [art/pier.png, art/l*], trim: false}")
    rename(project, "art/pier.png", "art/jetty.png")
    assert "{files: [art/jetty.png, art/l*], trim: false}" in project.read("game.yaml")


def test_a_budget_follows_its_place(project):
    project.add("game.yaml", "art: {budgets: {place/0: 99}}")
    rename(project, "0", "pier")
    assert "{place/pier: 99}" in project.read("game.yaml")


def test_references_of_a_teams_own_kind_follow_even_as_keys(project):
    reference = {"type": "string", "x-ref": "place"}
    schema = {"properties": {"from": reference, "prices": {"propertyNames": reference}}}
    project.write("item.json", json.dumps(schema))
    project.add("game.yaml", "kinds: {item: {schema: item.json, files: items/*.json}}")
    project.write("items/key.json", '{"from": "0", "prices": {"0": 0}}')
    rename(project, "0", "pier")
    assert project.read("items/key.json") == '{"from": "pier", "prices": {"pier": 0}}'
    rename(project, "pier", "8")
    assert project.read("items/key.json") == '{"from": "8", "prices": {"8": 0}}'


def test_leaving_an_art_rule_behind_is_noted(project):
    project.add("game.yaml", "art: {rules: [{files: art/*.png, resize: nearest}]}")
    stays = run("rename", "art/pier.png", "art/jetty.png", "--project", project.root)
    leaves = run("rename", "art/jetty.png", "art/old/", "--project", project.root)
    assert (stays.exit_code, stays.stderr, leaves.exit_code) == (0, "", 0)
    assert "no longer covers art/old/jetty.png" in leaves.stderr


def test_art_is_not_moved_into_a_pack(project):
    project.write("out/manifest.json", "{}")
    assert "among built files" in refusal(project, "art/pier.png", "out/art/")


@pytest.mark.parametrize("old", ["0", "art/pier.png"])
@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("item.yaml", "type: [", "a kind's schema has a fault"),
        ("game.yaml", "title: [", "a kind's schema has a fault"),
        (
            "levels/a.yaml",
            "{id: a, kind: glof, place: 0, icon: art/pier.png}",
            "levels/a.yaml:1:",
        ),
        ("interactions/a.yaml", "{id: a, place: [0], image: [art/pier.png]}", "would be left"),
    ],
)
def test_a_use_that_a_fault_hides_is_not_left_behind(project, old, file, text, message):
    project.write("item.yaml", "type: object")
    project.add("game.yaml", "kinds: {item: {schema: item.yaml, files: items/*.yaml}}")
    project.write(file, text)
    assert message in refusal(project, old, "jetty")


def test_a_fault_elsewhere_does_not_stop_a_rename(project):
    project.replace(HAT, "[2, 3]", "[2, [9]]")
    assert run("rename", "2", "upset", "--project", project.root).exit_code == 0
    assert "[upset, [9]]" in project.read(HAT)
