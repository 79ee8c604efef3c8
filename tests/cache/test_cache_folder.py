"""The cache's folder is private, bounded and safe to share, and no state of it is an error."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import glassjs
from glassjs.cache.folder import Folder, digest

KEY = digest(b"key")
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs the modes of POSIX")


@posix
def test_only_the_user_can_read_it(tmp_path):
    Folder(tmp_path / "new").write(KEY, b"a")
    assert [path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")] == [0, 0, 0]


@posix
@pytest.mark.parametrize("mode", [0o770, 0o707, 0o1777])
def test_what_others_may_write_is_not_used(tmp_path, mode):
    folder = Folder(tmp_path / "own")
    folder.write(KEY, b"a")
    (tmp_path / "own" / KEY.hex()).chmod(mode)
    assert folder.read(KEY) is None
    tmp_path.chmod(mode)
    assert glassjs.Context(cache=tmp_path).eval("1") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["own"]


@posix
def test_what_another_user_owns_is_not_used(tmp_path, monkeypatch):
    folder, own = Folder(tmp_path), os.geteuid()
    folder.write(KEY, b"a")
    assert folder.read(KEY) == b"a"
    monkeypatch.setattr(os, "geteuid", lambda: own + 1)
    assert folder.read(KEY) is None
    with pytest.raises(PermissionError):
        Folder(tmp_path)


@posix
def test_nothing_is_made_in_another_user_s_home(tmp_path, monkeypatch):
    own = os.geteuid()
    monkeypatch.delenv("GLASSJS_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.setattr(os, "geteuid", lambda: own + 1)
    assert glassjs.Context(cache=True).eval("1") == 1
    assert [*tmp_path.iterdir()] == []


@posix
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_an_entry_that_is_no_file_is_a_miss(tmp_path, make):
    getattr(os, make)(tmp_path / KEY.hex())
    folder = Folder(tmp_path)
    assert folder.read(KEY) is None
    folder.write(KEY, b"a")
    assert not [*tmp_path.glob("*.tmp")]


def test_a_folder_that_cannot_be_made_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert [glassjs.Context(cache=tmp_path / name).eval("1") for name in ("file", "file/below")] == [1, 1]


@pytest.mark.parametrize(("call", "number"), [("open", errno.EROFS), ("replace", errno.ENOSPC)])
def test_a_full_or_read_only_disk_only_costs_time(tmp_path, monkeypatch, call, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        assert glassjs.Context(cache=tmp_path).eval("1") == 1
    assert {path.name for path in tmp_path.iterdir()} <= {"written"}


def test_it_stays_within_its_size_and_keeps_what_is_in_use_and_what_is_not_its_own(tmp_path):
    (tmp_path / "notes.txt").touch()
    os.utime(tmp_path / "notes.txt", (0, 0))
    Folder(tmp_path).write(KEY, b"in use")
    os.utime(tmp_path / KEY.hex(), (0, 0))
    for number in range(100):
        folder, key = Folder(tmp_path, max_bytes=200_000), digest(bytes(number))
        assert folder.read(KEY) == b"in use"
        folder.write(key, bytes(8000))
        assert folder.read(key) == bytes(8000)
        os.utime(tmp_path / key.hex(), (number, number))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
    assert (tmp_path / "notes.txt").exists()


@posix
def test_a_reader_never_meets_half_an_entry(tmp_path):
    def write_and_read(number):
        folder = Folder(tmp_path)
        folder.write(KEY, bytes([number]) * 200_000)
        return len({*folder.read(KEY)[::1000]})

    with ThreadPoolExecutor(4) as pool:
        assert {*pool.map(write_and_read, range(60))} == {1}
