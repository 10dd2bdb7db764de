import hashlib
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from contentkit.cache import Cache, store


@pytest.fixture
def cache():
    return Cache.open()


def entry(cache, key):
    (path,) = cache.folder.rglob(key)
    return path


def test_keys_tell_apart_the_parts_and_the_tool(cache, monkeypatch):
    keys = {cache.key("ab", "c"), cache.key("a", "bc"), cache.key("abc")}
    monkeypatch.setattr(store, "tool_identity", lambda: b"another version")
    assert len(keys | {cache.key("abc")}) == 4


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: bytes(len(data))]
)
def test_a_damaged_entry_is_absent_until_it_is_made_again(cache, damage):
    key = cache.key("a")
    cache.put(key, b"pixels")
    assert cache.get(key) == b"pixels"
    entry(cache, key).write_bytes(damage(entry(cache, key).read_bytes()))
    assert cache.get(key) is None
    assert cache.fetch(key, lambda: b"again") == cache.get(key) == b"again"


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").write_text("in the way")
    cache = Cache.open(tmp_path / "file")
    assert cache.fetch(cache.key("a"), lambda: b"made") == b"made"
    assert cache.usage() == (0, 0)


def test_readers_never_see_half_an_entry(cache):
    key, values = cache.key("a"), [bytes([number]) * 300_000 for number in range(40)]

    def swap(value):
        cache.put(key, value)
        return cache.get(key)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(swap, values)) <= set(values)


def test_the_cap_removes_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setenv("CONTENT_CACHE_MB", "1")
    cache = Cache.open()
    keys = [cache.key(str(number)) for number in range(30)]
    for number, key in enumerate(keys):
        cache.put(key, bytes(100_000))
        os.utime(entry(cache, key), (number, number))
        assert cache.get(keys[0])
        assert cache.usage()[1] <= 10**6
    assert (cache.get(keys[1]), bool(cache.get(keys[-1]))) == (None, True)


def test_clearing_leaves_other_files(cache):
    cache.put(cache.key("a"), b"pixels")
    notes = entry(cache, cache.key("a")).with_name("notes.txt")
    notes.write_text("mine")
    cache.clear()
    assert [path for path in cache.folder.rglob("*") if path.is_file()] == [notes]


def test_an_edit_that_keeps_size_and_mtime_changes_the_hash(cache, tmp_path, monkeypatch):
    path = tmp_path / "art.png"
    for data in (b"one", b"two"):
        path.write_bytes(data)
        os.utime(path, (1000, 1000))
        time.sleep(0.03)
        assert cache.file_hash(path) == hashlib.sha256(data).hexdigest()
    monkeypatch.delattr(hashlib, "file_digest")
    assert cache.file_hash(path) == hashlib.sha256(b"two").hexdigest()
