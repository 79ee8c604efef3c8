"""A .gjr file is a stored format: old files replay, bad files are refused, and no file reaches the world."""

import io
import json
import random
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from glassjs.cli.main import main
from glassjs.embedding.replay.protocol import VIEW_OPERATIONS
from glassjs.host.node import bindings
from glassjs.recording import RecordingError, frames
from glassjs.recording.contents import Recording
from glassjs.runtime import effects
from tests.host.running import GLASSJS, run_process
from tests.platforms.marks import posix_only
from tests.recording.replaying import replay

FIXTURES = Path(__file__).parent / "fixtures"
CONTEXT = (FIXTURES / "context-1.gjr").read_bytes()


@pytest.mark.parametrize("name", [pytest.param("program-1", marks=posix_only), "context-1"])
def test_a_file_of_an_earlier_release_replays_exactly(name):
    """Never record these again: they stand for the files that users keep."""
    replayed = replay(FIXTURES / f"{name}.gjr")
    assert (replayed.code, replayed.notes) == (0, [])
    assert replayed.text == (FIXTURES / f"{name}.txt").read_text(encoding="utf-8")


def names_that_files_use():
    names = {f"operation {name}" for name in VIEW_OPERATIONS}
    for found in walk_packages(bindings.__path__, f"{bindings.__name__}."):
        api = getattr(import_module(found.name), "api", None)
        names |= {f"{api.name} {key}" for key in api.members if isinstance(key, str)} if api else set()
    for module in (
        "program",
        "bundle.finder",
        "embedding.modules",
        "builtins.date.zones",
        "host.node.loading.require_search",
    ):
        import_module(f"glassjs.{module}")
    return names | {f"effect {name}" for name in effects._NAMES}


@posix_only
def test_no_binding_effect_or_operation_that_old_files_use_is_gone():
    """A file brings its own copy of Node's modules, which call today's bindings. Add new names to the list."""
    assert set((FIXTURES / "names-1.txt").read_text().splitlines()) - names_that_files_use() == set()


def _refusal(data):
    with pytest.raises(RecordingError) as refused:
        Recording(data, "a.gjr")
    return str(refused.value)


@pytest.mark.parametrize("data", [b"", b"console.log(1)", b"\x89GJB" + bytes(40), b"\x89PNG\r\n\x1a\n" + bytes(40)])
def test_a_foreign_file_is_refused(data):
    assert _refusal(data) == "a.gjr is not a glassjs recording"


def test_a_file_of_a_later_version_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(frames, "VERSION", 2)
        data = _rebuilt(_FRAMES)
    assert "has format version 2" in _refusal(data)


def test_any_truncation_or_changed_byte_is_noticed():
    chance = random.Random(1)
    for length in *range(1, 30), *chance.sample(range(30, len(CONTEXT)), 100):
        assert _refusal(CONTEXT[:length]).startswith("a.gjr is truncated")
    for at in *range(8, 40), *chance.sample(range(40, len(CONTEXT)), 100):
        changed = CONTEXT[:at] + bytes([CONTEXT[at] ^ chance.randrange(1, 256)]) + CONTEXT[at + 1 :]
        assert _refusal(changed).startswith("a.gjr is damaged")
    assert "follow its end" in _refusal(CONTEXT + b"\n")


_FRAMES = list(frames.read_frames(CONTEXT))


def _rebuilt(parts):
    """A file with valid checksums."""
    writer = frames.FrameWriter(file := io.BytesIO())
    for kind, payload in parts[:-1]:
        writer.write(kind, payload)
    writer.end(file, parts[-1][1])
    return file.getvalue()


def _with_a_value_replaced(parts, chance):
    index = chance.choice([index for index, (kind, _) in enumerate(parts) if kind != frames.BLOB])
    holder = root = [json.loads(parts[index][1].decode(errors="surrogatepass"))]
    key = 0
    while isinstance(holder[key], list | dict) and holder[key] and chance.random() < 0.85:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = chance.choice([None, -1, 2**70, 0.5, "", "\ud800", "../os", [], [[]], {}, {"$": "blob", "value": 99}])
    return [*parts[:index], (parts[index][0], json.dumps(root[0]).encode()), *parts[index + 1 :]]


@pytest.mark.parametrize("seed", range(40))
def test_nonsense_with_valid_checksums_gets_a_message(seed, tmp_path, capfd):
    parts = _FRAMES if seed % 4 else list(frames.read_frames((FIXTURES / "program-1.gjr").read_bytes()))
    (tmp_path / "a.gjr").write_bytes(_rebuilt(_with_a_value_replaced(parts, random.Random(seed))))
    for options in [], ["--list"]:
        code = main(["replay", str(tmp_path / "a.gjr"), *options])
        assert code == 0 or capfd.readouterr().err


_AUDITED = """if 1:
    import os, sys
    sys.dont_write_bytecode = True
    own = tuple(os.path.join(os.path.realpath(path), "") for path in sys.path if path)
    def audit(event, arguments):
        is_own = event in ("open", "os.listdir") and os.path.realpath(str(arguments[0])).startswith(own)
        is_own |= event == "open" and arguments[0] == sys.argv[2]
        is_own |= event.startswith("ctypes.") and "None" in str(arguments[0])  # a thread measures its stack
        if event.startswith(("open", "os.", "socket.", "subprocess.", "ctypes.", "shutil.")) and not is_own:
            print("TOUCHED", event, arguments, file=sys.stderr)
    sys.addaudithook(audit)
    from glassjs.cli.main import main
    main(sys.argv[1:])"""


@posix_only
@pytest.mark.parametrize(
    ("library", "outcome"),
    [
        ("require('binding/fs').mkdir('made', 511, false)", "it asked for fs.mkdir"),
        ("require('binding/net').connect(1, '127.0.0.1', 9)", "it asked for net.connect"),
        ("require('binding/...os')", "not the name of a built-in module"),
        ("require('../../../../../outside')", "not the name of a built-in module"),
    ],
)
def test_a_recording_with_its_own_node_modules_reaches_nothing(tmp_path, library, outcome):
    parts = list(frames.read_frames((FIXTURES / "program-1.gjr").read_bytes()))
    parts.insert(-1, (frames.CONSTANTS, json.dumps([["library", "fs", library]]).encode()))
    (tmp_path / "a.gjr").write_bytes(_rebuilt(parts))
    _, _, errors = run_process([sys.executable, "-P", "-c", _AUDITED, "replay", "a.gjr"], cwd=tmp_path)
    assert outcome in errors and "TOUCHED" not in errors, errors
    assert [path.name for path in tmp_path.iterdir()] == ["a.gjr"]


@posix_only
@pytest.mark.parametrize(
    "options", [[], ["--log", "main.js:3", "{require('fs').existsSync('.')} {require('os').uptime()}"]]
)
def test_a_replay_opens_nothing_but_its_file(tmp_path, options):
    words = "replay", str(FIXTURES / "program-1.gjr"), *options
    _, output, errors = run_process([sys.executable, "-P", "-c", _AUDITED, *words], cwd=tmp_path)
    assert (errors, "served" in output) == ("", True)


def test_the_command_names_the_file_and_the_cause(tmp_path):
    (tmp_path / "a.gjr").write_bytes(CONTEXT[:100])
    expected = f"glassjs: a.gjr is truncated: it has 100 of its {len(CONTEXT):,} bytes\n"
    assert run_process([*GLASSJS, "replay", "a.gjr"], cwd=tmp_path) == (1, "", expected)
