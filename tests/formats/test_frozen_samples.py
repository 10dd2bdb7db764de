"""What users stored with any release must open whole. The samples here are never edited."""

import json
import shutil
from pathlib import Path

import pytest

from contentkit.source.schemas import schema_documents
from contentkit_runtime.pack import PACK_FORMAT
from contentkit_runtime.save import SAVE_FORMAT
from support import Folder, run

SAMPLES = Path(__file__).parent


def test_each_format_has_a_sample():
    project_format = schema_documents()["game.json"]["properties"]["format"]["const"]
    for name, newest in {
        "project": project_format,
        "pack": PACK_FORMAT,
        "save": SAVE_FORMAT,
    }.items():
        assert all((SAMPLES / f"{name}-{number}").is_dir() for number in range(1, newest + 1))


def test_project_1_has_no_errors():
    found = Folder(SAMPLES / "project-1").diagnostics()
    assert [each for each in found if each["severity"] == "error"] == []


@pytest.mark.parametrize("sample", ["project-1", "pack-1"])
def test_it_plays_to_the_end(sample):
    result = json.loads(run("playtest", SAMPLES / sample, "--format", "json").stdout)
    assert (result["completed"], result["stars"]) == (True, 2)


def test_save_1(saves, start):
    shutil.copytree(SAMPLES / "save-1", saves / "harbour-days")
    player = start(SAMPLES / "pack-1", at="crab")
    assert (player.stars, player.scene.quiz.found) == (1, {"crab-right-1"})
