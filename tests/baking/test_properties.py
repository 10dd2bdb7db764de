"""Promises that hold for any art, any settings and any history of edits."""

import itertools
import os
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from atlases import Art, built_files, framed, noise, visible


@st.composite
def images(draw):
    size = draw(st.tuples(st.integers(1, 40), st.integers(1, 40)))
    inner = draw(st.tuples(st.integers(1, 40), st.integers(1, 40)))
    at = draw(st.tuples(st.integers(0, 9), st.integers(0, 9)))
    image = framed(noise(inner, draw(st.integers(0, 2))), size, at, hidden=(255, 0, 255, 0))
    least = draw(st.sampled_from([0, 128, 250]))
    image.putalpha(image.getchannel("A").point(lambda alpha: alpha * (alpha >= least)))
    return image


page_settings = st.fixed_dictionaries(
    {"maxSize": st.integers(16, 90)},
    optional={
        "padding": st.integers(0, 3),
        "extrude": st.integers(0, 2),
        "format": st.sampled_from(["png", "webp"]),
        **dict.fromkeys(["trim", "bleed", "merge", "powerOfTwo", "animation"], st.booleans()),
    },
)
names = st.sampled_from(["a_1.png", "a_2.png", "b.png", "deep/c.png"])
edits = st.one_of(
    st.tuples(st.just("paint"), names, images()),
    st.tuples(st.just("rename"), names, names),
    st.tuples(st.just("remove"), names),
    st.tuples(
        st.just("set"), page_settings, st.sampled_from([0.5, 1]), st.sampled_from([[1], [1, 2]])
    ),
    st.tuples(st.just("damage"), st.sampled_from(["cache", "out"]), st.integers(1, 3)),
)


@settings(max_examples=60)
@given(st.lists(images(), min_size=1, max_size=10), page_settings)
def test_unscaled_sprites_come_back_pixel_for_pixel_and_never_overlap(sources, chosen):
    with tempfile.TemporaryDirectory() as folder:
        art = Art(Path(folder))
        for number, image in enumerate(sources):
            art.save(f"s{number}.png", image)
        sheets = art.bake(**chosen)
        extrude, padding = chosen.get("extrude", 0), chosen.get("padding", 2)
        for number, image in enumerate(sources):
            name = f"s{number}.png"
            sprite, page, box = sheets.sprite(name), sheets.page(name), sheets.box(name, extrude)
            assert (sprite.size, visible(sprite)) == (image.size, visible(image))
            assert min(box) >= 0 and box[2] <= page.width and box[3] <= page.height
        cells = {(each["page"], sheets.box(name, extrude)) for name, each in sheets.frames.items()}
        for (page, a), (other, b) in itertools.combinations(cells, 2):
            gap = max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])
            assert page != other or gap >= padding


@settings(max_examples=30)
@given(st.lists(edits, min_size=3, max_size=8))
def test_any_sequence_of_edits_gives_the_bytes_of_a_clean_build(history):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        art, clean, chosen = Art(folder), Art(folder), {"maxSize": 48}
        for seed, name in enumerate(["always.png", "a_1.png", "b.png"]):
            art.save(name, noise((20, 20), seed))
        for step, edit in enumerate([("nothing",), *history]):
            match edit:
                case "paint", name, image:
                    art.save(name, image)
                    os.utime(art.root / name, (1000, 1000))
                case "rename", old, new if (art.root / old).exists():
                    art.write(new, (art.root / old).read_bytes())
                    (art.root / old).unlink()
                case "remove", name:
                    (art.root / name).unlink(missing_ok=True)
                case "set", page, scale, scales:
                    chosen = page | {"scale": scale, "scales": scales}
                case "damage", where, every:
                    files = sorted(path for path in (folder / where).rglob("*") if path.is_file())
                    for path in files[::every]:
                        path.write_bytes(path.read_bytes()[:-1] + b"?")
            art.bake("--cache-dir", folder / "cache", **chosen)
            clean.out = folder / f"clean-{step}"
            clean.bake("--cache-dir", folder / f"empty-{step}", **chosen)
            assert built_files(art.out) == built_files(clean.out)
