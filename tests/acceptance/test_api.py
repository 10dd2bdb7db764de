import json

import pygame
import pytest
from PIL import Image

import contentkit
from contentkit_runtime import PackError, load_pack
from support import HAT, HAT_COLOR


@pytest.fixture
def display():
    pygame.display.set_mode((16, 16))
    yield
    pygame.quit()


def test_validate_gives_what_the_command_gives(project):
    project.replace(HAT, "answers:", "answres:")
    (found,), (printed,) = contentkit.validate(str(project.root)), project.diagnostics()
    assert vars(found).items() < printed.items()


def test_build_returns_warnings_and_raises_errors(project, tmp_path):
    project.image("art/spare.png")
    assert [each.code for each in contentkit.build(project.root)] == ["unused-asset"]
    (project.root / "art/pier.png").unlink()
    with pytest.raises(
        contentkit.ContentError, match=r"places/pier.yaml:4:8: error\[missing-asset"
    ):
        contentkit.build(project.root, tmp_path / "out")
    assert not (tmp_path / "out").exists()
    contentkit.build(project.root, tmp_path / "out", draft=True, exports=["libgdx"])
    assert "art/pier.png" in (tmp_path / "out/atlas.atlas").read_text()
    with pytest.raises(contentkit.CannotRunError, match="is not a project"):
        contentkit.build(tmp_path)


def test_bake_makes_an_atlas_of_any_folder(project, tmp_path):
    project.image("loose/a.png", (40, 20))
    assert contentkit.bake(project.root / "loose", tmp_path / "out", scale=0.5) == []
    frames = json.loads((tmp_path / "out/atlas.pixi.json").read_bytes())["frames"]
    assert frames["a.png"]["sourceSize"] == {"w": 20, "h": 10}
    with pytest.raises(ValueError, match="pixi"):
        contentkit.bake(project.root / "loose", tmp_path / "out", exports="pixi")


def test_a_pack_gives_sprites_and_definitions(project, display):
    pack = load_pack(project.build())
    hat = pack.definition(1)
    assert pack.sprite(hat["image"]).get_at((9, 9)) == (*HAT_COLOR, 255)
    assert (pack.sprite(hat["image"]).get_width(), pack.sprite(hat["image"], 2).get_width()) == (
        400,
        800,
    )
    hat["text"] = "changed"
    assert pack.definitions("interaction")[0]["text"] == "The lost hat"
    assert pack.definition("2")["text"] == "Upset"
    for ask in (pack.sprite, pack.animation, pack.definition, pack.definitions):
        with pytest.raises(KeyError, match="nothing"):
            ask("nothing")
    with pytest.raises(LookupError, match="It has: en"):
        load_pack(project.root / "build", "fr")
    with pytest.raises(PackError, match=r"manifest\.json is missing"):
        load_pack(project.root)


def test_a_pack_gives_timed_animations(project, display):
    red, blue = (Image.new("RGB", (400, 320), color) for color in ("red", "blue"))
    red.save(
        project.root / "art/hat.gif",
        save_all=True,
        append_images=[blue],
        duration=[100, 300],
        loop=0,
    )
    project.replace(HAT, "lost-hat.png", "hat.gif")
    animation = load_pack(project.build()).animation("art/hat.gif")
    assert (animation.milliseconds, animation.loop) == ((100, 300), True)
    assert [animation.frame_at(each).get_at((5, 5)).r for each in (0, 0.2, 0.45)] == [255, 0, 255]
