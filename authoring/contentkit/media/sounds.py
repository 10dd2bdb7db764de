"""Tells whether a file is a sound that the runtime can play, and makes the built-in sounds."""

from __future__ import annotations

import io
import math
import re
import struct
import wave
from functools import cache

from contentkit.media.reading import EXPORT_AGAIN, BadAssetError

_SIGNATURES = {
    ".wav": rb"RIFF....WAVE",
    ".ogg": rb"OggS",
    ".flac": rb"fLaC",
    ".mp3": rb"ID3|\xff[\xe0-\xff]",
}
_RATE = 22050
# Each note is (hertz, start in seconds, length in seconds).
_TUNES: dict[str, list[tuple[float, float, float]]] = {
    "choose": [(659.3, 0, 0.08)],
    "right": [(659.3, 0, 0.14), (987.8, 0.08, 0.22)],
    "wrong": [(293.7, 0, 0.14), (246.9, 0.1, 0.2)],
    "star": [(523.3, 0, 0.2), (659.3, 0.09, 0.2), (784.0, 0.18, 0.2), (1046.5, 0.27, 0.5)],
    "locked": [(196.0, 0, 0.08), (196.0, 0.1, 0.1)],
    "shot": [(1174.7, 0, 0.04), (880.0, 0.02, 0.05)],
    "hit": [(392.0, 0, 0.05)],
    "explosion": [(98.0, 0, 0.25), (103.8, 0, 0.25), (73.4, 0.06, 0.3)],
    "hurt": [(233.1, 0, 0.12), (164.8, 0.05, 0.2)],
    "pickup": [(784.0, 0, 0.08), (1046.5, 0.05, 0.08), (1568.0, 0.1, 0.16)],
    "empty": [(146.8, 0, 0.07)],
    "tick": [(440.0, 0, 0.12)],
    "go": [(880.0, 0, 0.35)],
    "delivered": [(784.0, 0, 0.1), (1174.7, 0.06, 0.2)],
    "lost": [(220.0, 0, 0.1), (185.0, 0.06, 0.16)],
    "cleared": [(392.0, 0, 0.15), (523.3, 0.1, 0.15), (659.3, 0.2, 0.15), (784.0, 0.3, 0.45)],
    "failed": [(329.6, 0, 0.2), (261.6, 0.16, 0.2), (196.0, 0.32, 0.45)],
}


def sound_suffix(data: bytes) -> str:
    """The extension of the format that `data` is in. Raises BadAssetError."""
    suffix = next((end for end, mark in _SIGNATURES.items() if re.match(mark, data, re.S)), None)
    if suffix is None:
        raise BadAssetError("is not a WAV, Ogg, MP3 or FLAC sound", "Export it as one of these.")
    # A recorder that streams its output leaves the largest number there is as the length.
    if suffix == ".wav" and len(data) < int.from_bytes(data[4:8], "little") < 0x7FFFFFFF:
        raise BadAssetError("is cut off", EXPORT_AGAIN)
    return suffix


@cache
def default_sound(cue: str) -> bytes:
    """A soft chime, as a WAV file."""
    notes = _TUNES[cue]
    samples = [0.0] * (math.ceil(max(start + length for _, start, length in notes) * _RATE) + 1)
    for hertz, start, length in notes:
        for step in range(int(length * _RATE)):
            time = step / _RATE
            # The fade in and out keeps a note from clicking.
            level = min(1, time / 0.005) * (1 - time / length) ** 2
            phase = math.tau * hertz * time
            samples[int(start * _RATE) + step] += level * (
                math.sin(phase) + math.sin(2 * phase) / 4
            )
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *(round(s * 7000) for s in samples)))
    return buffer.getvalue()
