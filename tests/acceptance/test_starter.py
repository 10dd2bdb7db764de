import json
import shutil

from PIL import Image

from contentkit_runtime.pack import load_pack
from contentkit_runtime.progress import total_stars
from support import REPOSITORY, Folder, run

STARTER = REPOSITORY / "content"


def test_a_new_project_validates_builds_and_plays_from_its_pack_alone(tmp_path):
    game, pack = Folder(tmp_path / "my-game"), tmp_path / "pack"
    assert run("init", game.root).exit_code == 0
    assert "\nname: my-game " in game.read("game.yaml")
    assert game.faults() == []
    assert run("build", game.root, "-o", pack).exit_code == 0
    shutil.rmtree(game.root)
    result = run("playtest", pack, "--format", "json")
    assert result.exit_code == 0, result.stderr
    assert json.loads(result.stdout)["stars"] == total_stars(load_pack(pack).game) >= 9


def test_the_art_is_4k_and_svg_and_under_10_mb():
    assert sum(map(len, Folder(STARTER / "art").snapshot().values())) < 10_000_000
    assert list(STARTER.glob("art/**/*.svg"))
    with Image.open(STARTER / "art/map.png") as image:
        assert image.size == (3840, 2160)
