"""Effects are named, and a replay takes their results from the log."""

import errno

import pytest

from glassjs.debug.replay.log import Diverged, ReplayLog
from glassjs.runtime.effects import effect, perform, wall_clock
from glassjs.runtime.host import Host


class Disk:
    def __init__(self):
        self.written = []

    @effect("test.write")
    def write(self, data):
        self.written.append(len(data))
        return len(self.written)

    @effect("test.fail")
    def fail(self, path):
        self.written.append(path)
        raise OSError(errno.ENOENT, "missing", path)


@pytest.fixture
def recorded():
    host, log = Host(), ReplayLog(perform)
    host.effect_handler = log.handle
    return host, log, Disk()


def test_a_name_is_taken_once():
    with pytest.raises(ValueError, match=r"test\.write"):
        effect("test.write")(print)


def test_a_replay_repeats_results_and_errors_without_the_world(recorded):
    host, log, disk = recorded
    for _ in range(2):
        log.position = 0
        assert host.effect(disk.write, b"ab") == 1
        with pytest.raises(FileNotFoundError) as raised:
            host.effect(disk.fail, "gone")
        assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, "gone")
    assert disk.written == [2, "gone"]


@pytest.mark.parametrize("data", ["a", b"a", "a" * 10**6, b"a" * 10**6], ids=["text", "bytes", "long text", "long"])
def test_a_replay_that_differs_stops_and_long_arguments_are_not_kept(recorded, data):
    host, log, disk = recorded
    host.effect(disk.write, data)
    log.position = 0
    with pytest.raises(Diverged, match="other arguments"):
        host.effect(disk.write, data[:-1] + data[-1:].upper())
    with pytest.raises(Diverged, match=r"clock\.wall, where the recording has test\.write"):
        host.effect(wall_clock)
    assert (host.effect(disk.write, data), len(disk.written)) == (1, 1)
    assert log.size < 500
