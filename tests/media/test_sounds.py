import io

import numpy
import pygame
import pytest
import soundfile

from contentkit.media.decoding_sound import check_sound
from contentkit.media.reading import BadAssetError


def tone(format, **options):
    samples = numpy.sin(numpy.arange(88200) ** 1.3 / 200) / 2
    soundfile.write(file := io.BytesIO(), samples, 44100, format=format, **options)
    return file.getvalue()


@pytest.mark.parametrize("format", ["OGG", "MP3", "FLAC", "WAV"])
def test_a_whole_sound_passes_and_a_cut_or_overwritten_one_does_not(format):
    data = tone(format)
    check_sound(data)
    for damaged in (data[: len(data) * 2 // 3], data[:12] + b"?" * (len(data) - 12)):
        with pytest.raises(BadAssetError, match=r"cut off|damaged"):
            check_sound(damaged)


# pygame-ce plays a FLAC through such a hole, at its full length.
@pytest.mark.parametrize("format", ["OGG"] if hasattr(pygame, "IS_CE") else ["OGG", "FLAC"])
def test_a_hole_in_the_middle_is_found(format):
    data = bytearray(tone(format))
    data[len(data) // 2 : len(data) // 2 + 200] = bytes(200)
    with pytest.raises(BadAssetError, match="damaged"):
        check_sound(bytes(data))


def test_a_wav_is_judged_by_what_the_game_can_play():
    check_sound(tone("WAV", subtype="PCM_24"))
    with pytest.raises(BadAssetError, match="cannot play"):
        check_sound(tone("WAV", subtype="GSM610"))


def test_validate_finds_a_damaged_sound(project):
    project.write("tune.ogg", tone("OGG")[:-500])
    project.add("game.yaml", "music: tune.ogg")
    assert project.faults() == [("bad-asset", "game.yaml", 5)]
