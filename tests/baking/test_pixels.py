"""What reaches the page, for each kind of file that artists bring."""

import struct
import sys
import zlib

import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin
from psd_tools import PSDImage

from atlases import built_files, framed, noise, visible

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def png(size, depth, color_type, rows, **chunks):
    header = struct.pack(">IIBBBBB", *size, depth, color_type, 0, 0, 0)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}
    named = (name.encode() + data for name, data in chunks.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in named
    )


def colors(image):
    return {color for _, color in image.getcolors(2**16)}


@pytest.mark.parametrize("page_format", ["png", "webp"])
def test_lossless_files_come_back_exactly(art, page_format):
    source = noise((19, 70))
    source.putpixel((3, 3), (255, 255, 255, 128))
    for name in ("a.png", "a.webp", "a.tiff", "a.tga"):
        art.save(name, source, lossless=True)
    art.save("opaque.png", source.convert("RGB"))
    art.save("opaque.bmp", source.convert("RGB"))
    sheets = art.bake(format=page_format)
    assert len(sheets.frames) == 6
    for name, frame in sheets.frames.items():
        expected = source.convert("RGB").convert("RGBA") if "opaque" in name else source
        assert sheets.sprite(name).tobytes() == expected.tobytes()
        assert frame["page"].endswith(page_format)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (png((2, 1), 16, 0, b"\0\x80\0\xff\xff"), [(128, 128, 128, 255), (255,) * 4]),
        (png((2, 1), 16, 4, b"\0\x80\0\x80\0" + bytes(4)), [(128,) * 4, CLEAR]),
        (png((2, 1), 2, 0, b"\0\x60", tRNS=b"\0\2"), [(85, 85, 85, 255), CLEAR]),
        (png((2, 1), 1, 0, b"\0\x40", tRNS=b"\0\1"), [(0, 0, 0, 255), CLEAR]),
        (png((2, 1), 8, 2, b"\0\xff\0\0\1\2\3", tRNS=b"\0\1\0\2\0\3"), [RED, CLEAR]),
        (png((2, 1), 16, 2, b"\0\xff\xff\0\0\0\0" + b"\7" * 6, tRNS=b"\7" * 6), [RED, CLEAR]),
        (
            png((2, 1), 8, 3, b"\0\0\1", PLTE=b"\xff\0\0\0\0\xff", tRNS=b"\x80"),
            [(255, 0, 0, 128), BLUE],
        ),
        (png((1, 1), 8, 2, b"\0\x80\x80\x80", gAMA=(100000).to_bytes(4)), [(128, 128, 128, 255)]),
    ],
    ids=["16", "16-alpha", "2-key", "1-key", "rgb-key", "16-rgb-key", "palette", "gamma"],
)
def test_every_depth_of_png(art, data, expected):
    art.write("a.png", data)
    assert visible(art.bake().sprite("a.png")) == bytes(n for pixel in expected for n in pixel)


def test_other_colour_models(art):
    art.save("cmyk.jpg", Image.new("CMYK", (8, 8), (0, 255, 255, 0)))
    art.save("float.tif", Image.new("F", (8, 8), 0.5))
    art.animate("pages.tif", [Image.new("RGBA", (8, 8), color) for color in (BLUE, RED)])
    sheets = art.bake()
    assert {name: colors(sheets.sprite(name)) for name in sheets.frames} == {
        "cmyk.jpg": {RED},
        "float.tif": {(128, 128, 128, 255)},
        "pages.tif": {BLUE},
    }


def test_a_photoshop_file_needs_its_extra(art, monkeypatch):
    PSDImage.frompil(Image.new("RGB", (6, 4), (9, 99, 199))).save(art.write("a.psd", b""))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "psd_tools", None)
        assert 'pip install ".[psd]"' in art.refusal()
    assert art.bake().sprite("a.psd").getcolors() == [(24, (9, 99, 199, 255))]


@pytest.mark.parametrize("name", ["a.png", "a.tiff", "a.webp"])
def test_a_profile_is_converted_to_srgb(art, name):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    art.save(name, Image.new("RGBA", (4, 4), (200, 90, 10, 77)), icc_profile=swapped, lossless=True)
    assert art.bake().sprite(name).getpixel((1, 1)) == pytest.approx((10, 90, 200, 77), abs=1)


@pytest.mark.parametrize("profile", [zlib.compress(b"broken"), b"not even deflated"])
def test_a_broken_profile_warns_on_every_build(art, profile):
    art.write("a.png", png((1, 1), 8, 2, b"\0\xff\0\0", iCCP=b"p\0\0" + profile))
    for _ in range(2):
        assert "warning[broken-profile]: a.png" in art.run().stdout
    assert colors(art.bake().sprite("a.png")) == {RED}


@pytest.mark.parametrize("name", ["a.jpg", "a.tiff", "a.png"])
def test_a_turned_photo_keeps_its_shape(art, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    art.save(
        name,
        framed(Image.new("RGB", (32, 32), "white"), (64, 32), (0, 0)).convert("RGB"),
        exif=exif,
    )
    sprite = art.bake().sprite(name)
    assert (sprite.size, sprite.getpixel((24, 8))[0] > 240) == ((32, 64), True)


@pytest.mark.parametrize(
    "settings", [{"trim": True}, {"trim": False, "format": "webp"}, {"resize": "linear"}]
)
@pytest.mark.parametrize("color", [(255, 255, 255), (20, 160, 60)])
def test_art_over_hidden_magenta_has_its_own_colour_all_around(art, color, settings):
    source = Image.new("RGBA", (256, 256), (255, 0, 255, 0))
    ImageDraw.Draw(source).ellipse((50, 50, 205, 205), (*color, 255))
    art.save("a.png", source)
    # Its neighbours put padding at its left and below it.
    art.image("tall.png", (8, 800))
    sheets = art.bake("--scale", 0.25, **settings)
    page = sheets.page("a.png")
    left, top, right, bottom = sheets.box("a.png", margin=1)
    around = page.crop(
        (max(0, left), max(0, top), min(page.width, right), min(page.height, bottom))
    )
    pixels = colors(around)
    assert any(alpha == 0 for *_, alpha in pixels)
    # Lanczos overshoots a hard edge by up to an eighth.
    assert all(
        pixel[:3] == pytest.approx(color, abs=0 if color[0] == 255 else 24) for pixel in pixels
    )


def test_without_bleed_hidden_colour_stays(art):
    art.save("a.png", source := framed(noise((2, 2)), (6, 6), (2, 2), hidden=(1, 2, 3, 0)))
    assert art.bake(bleed=False, trim=False).sprite("a.png").tobytes() == source.tobytes()


@pytest.mark.parametrize(("resize", "grey"), [("lanczos", 128), ("linear", 188)])
def test_a_halved_checkerboard(art, resize, grey):
    board = bytes(255 * ((x + y) % 2) for x in range(32) for y in range(32))
    art.save("a.png", Image.frombytes("L", (32, 32), board))
    pixel = art.bake("--scale", 0.5, resize=resize).sprite("a.png").getpixel((8, 8))
    assert pixel == pytest.approx((grey, grey, grey, 255), abs=1)


def test_nearest_keeps_pixel_art_sharp(art):
    art.save("a.png", source := noise((5, 3)))
    sprite = art.bake("--scale", 3, resize="nearest").sprite("a.png")
    assert sprite.size == (15, 9)
    assert all(
        sprite.getpixel((x, y)) == source.getpixel((x // 3, y // 3))
        for x in range(15)
        for y in range(9)
    )


def test_sizes_round_half_up_and_keep_a_pixel(art):
    art.image("a.png", (10, 1))
    assert art.bake("--scale", 0.25).sprite("a.png").size == (3, 1)


def test_extrusion_repeats_edges_and_corners(art):
    art.save("a.png", source := noise((5, 4)))
    sheets = art.bake("--extrude", 2)
    page = sheets.page("a.png")
    assert (page.size, sheets.box("a.png")) == ((9, 8), (2, 2, 7, 6))
    for x, y in ((x, y) for x in range(9) for y in range(8)):
        assert page.getpixel((x, y)) == source.getpixel(
            (min(4, max(0, x - 2)), min(3, max(0, y - 2)))
        )


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_an_animated_file_gives_whole_frames_with_their_timings(art, name):
    square = Image.new("RGBA", (4, 4), RED)
    frames = [
        framed(square, (12, 8), (1, 1)),
        Image.new("RGBA", (12, 8)),
        framed(square, (12, 8), (7, 3)),
    ]
    art.animate(
        name, frames, duration=[50, 120, 300], disposal=2 if name == "a.gif" else 0, lossless=True
    )
    sheets = art.bake()
    assert sheets.animations == {name: [f"{name}#0", f"{name}#1", f"{name}#2"]}
    assert [sheets.frames[each]["duration"] for each in sheets.animations[name]] == [50, 120, 300]
    assert [visible(sheets.sprite(each)) for each in sheets.animations[name]] == [
        *map(visible, frames)
    ]


def test_an_apng_blends_as_a_browser_does_and_hides_its_poster(art):
    half = Image.new("RGBA", (2, 1), (255, 255, 255, 128))
    frames = [
        Image.new("RGBA", (2, 1), GREEN),
        framed(Image.new("RGBA", (1, 1), RED), (2, 1), (0, 0)),
        half,
    ]
    art.animate(
        "a.png", frames, default_image=True, blend=PngImagePlugin.Blend.OP_OVER, duration=40
    )
    sheets = art.bake()
    assert [visible(sheets.sprite(name)) for name in sheets.animations["a.png"]] == [
        bytes(RED + CLEAR),
        bytes((255, 128, 128, 255, 255, 255, 255, 128)),
    ]


@pytest.mark.parametrize(
    "name", ["a.png", "a.jpg", "a.gif", "a.webp", "a.bmp", "a.tga", "moving.gif", "moving.png"]
)
def test_a_file_cut_anywhere_is_refused_and_the_last_atlas_stays(art, name):
    frames = [noise((4, 4), seed, alpha=False) for seed in range(2)]
    art.animate(name, frames) if "moving" in name else art.save(name, frames[0])
    whole = (art.root / name).read_bytes()
    before = built_files(art.bake().folder)
    # A TGA's footer and a PNG's last checksum hold nothing of the picture.
    lengths = range(1, len(whole) - {"tga": 26, "png": 4}.get(name[-3:], 0))
    for length in lengths:
        art.write(f"{length}-{name}", whole[:length])
    assert art.refusal().count("error[bad-asset]") == len(lengths)
    assert built_files(art.out) == before


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "[bad-asset]: a.png is an empty file"),
        (
            b"version https://git-lfs.github.com/spec/v1\n",
            "[bad-asset]: a.png is a Git LFS pointer",
        ),
        (png((2, 2), 8, 2, b"\0" * 7), "[bad-asset]: a.png is cut off or damaged"),
        (png((1, 1), 8, 2, b"\7abc"), "[bad-asset]: a.png is cut off or damaged"),
        (png((16385, 16385), 8, 2, b""), "[limit]: a.png is 16385 x 16385"),
        (png((4096, 4096), 8, 2, b"", acTL=struct.pack(">II", 18, 0)), "frames of 4096 x 4096"),
        (
            png((20000, 1), 8, 0, bytes(20001)),
            "a.png would bake at 20000 x 1, past the limit of 16384",
        ),
    ],
    ids=["empty", "pointer", "few-rows", "filter", "huge", "long", "wide"],
)
def test_a_bad_file_says_how_it_is_bad(art, data, words):
    art.write("a.png", data)
    assert words in art.refusal()
    assert not art.out.exists()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_an_animation_is_turned_as_a_photo_is(art, orientation):
    exif, frames = Image.Exif(), [noise((5, 3), seed) for seed in range(2)]
    exif[0x0112] = orientation
    art.animate("a.png", frames, exif=exif)
    art.save("still.png", frames[1], exif=exif)
    upright, sheets = ImageOps.exif_transpose(Image.open(art.root / "still.png")), art.bake()
    for name in ("a.png#1", "still.png"):
        assert sheets.sprite(name).tobytes() == upright.tobytes()


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_an_orientation_in_a_pngs_text_is_ignored_as_in_browsers(art, mode):
    text, image = PngImagePlugin.PngInfo(), noise((5, 3)).convert(mode)
    text.add_itxt("XML:com.adobe.xmp", "<tiff:Orientation>6</tiff:Orientation>")
    art.save("a.png", image, pnginfo=text)
    assert art.bake().sprite("a.png").tobytes() == image.convert("RGBA").tobytes()


def test_a_16_bit_colour_that_is_only_near_the_clear_one_shows(art):
    row = struct.pack(">x9H", 0x8001, 2, 3, 0x8001, 2, 4, 0xFF01, 2, 3)
    art.write("a.png", png((3, 1), 16, 2, row, tRNS=row[1:7]))
    assert visible(art.bake().sprite("a.png")) == bytes((*CLEAR, 128, 0, 0, 255, *RED))


@pytest.mark.parametrize(
    ("bits", "photometric", "sample", "grey"),
    [(12, 1, b"\xc0\0", 191), (16, 0, b"\0\xc0", 64), (32, 1, b"\0\0\0\xc0", 191)],
)
def test_deep_grey_in_a_tiff_is_scaled_by_its_own_depth(art, bits, photometric, sample, grey):
    tags = {256: 1, 257: 1, 258: bits, 262: photometric, 273: 8, 278: 1, 279: len(sample)}
    table = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    art.write("a.tif", struct.pack("<4sI4sH", b"II*\0", 12, sample, len(tags)) + table + bytes(4))
    assert colors(art.bake().sprite("a.tif")) == {(grey, grey, grey, 255)}
