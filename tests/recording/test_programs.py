"""A replay from the file equals the run, and needs nothing of the world."""

import json
import os
import random
import shutil
import signal
import stat
import subprocess
import sys

import pytest

from glassjs.host.node import library
from glassjs.recording.contents import Recording
from glassjs.syntax.source import Source
from tests.generated.programs import generate
from tests.host.running import GLASSJS, run_command, run_process, write_tree
from tests.platforms.marks import posix_only
from tests.recording.replaying import Outcome, record, replay

_INPUT_AND_OUTPUT = (
    "console.log(Math.random(), Date.now(), performance.now(), new Date(0).getHours())",
    "fs.writeFileSync('f{n}', String(Math.random()))",
    "fs.appendFileSync('f{n}', Buffer.from([{n}, 255]))",
    "console.log(fs.readFileSync('f{n}', 'hex'), fs.statSync('f{n}', {{ bigint: true }}).mtimeNs)",
    "console.log(await fs.promises.readFile('f{n}', 'utf8'))",
    "fs.unlinkSync('f{n}')",
    "console.error(fs.readdirSync('.'), process.env.SETTING_{n}, process.pid)",
    "process.env.SETTING_{n} = Math.random()",
    "setTimeout(() => console.log('timer', {n}, process.hrtime.bigint()), Math.random() * 3)",
    "await new Promise(setImmediate)",
    "console.log(require('crypto').randomUUID(), new WeakRef({{ n: {n} }}).deref())",
    "console.log(require('./m{n}.js'))",
    "process.stdout.write(Buffer.from([97 + {n}, 10]))",
    "if (Math.random() < 0.1) process.exit({n})",
)


def _program_with_io(seed):
    chance = random.Random(seed)
    steps = [chance.choice(_INPUT_AND_OUTPUT).format(n=chance.randrange(3)) for _ in range(25)]
    steps.insert(chance.randrange(25), f"(0, eval)({json.dumps(generate(seed))})")
    body = "\n".join(f"try {{ {step}; }} catch (error) {{ console.log(error); }}" for step in steps)
    return (
        f"const fs = require('fs'); console.log(1);\n(async () => {{\n{body}\nif (Math.random() < 0.3) null.x; }})();"
    )


def replay_command(*words, **options):
    return run_process([*GLASSJS, "replay", *words], **options)


@pytest.mark.parametrize("seed", range(8))
def test_the_replay_of_a_generated_program_equals_its_run(seed, tmp_path, monkeypatch):
    files = {"main.js": _program_with_io(seed), "m0.js": "exports.at = Date.now()", "m1.js": "throw new Error('m1')"}
    write_tree(tmp_path / "world", files)
    monkeypatch.chdir(tmp_path / "world")
    monkeypatch.setenv("SETTING_1", "recorded")
    run = record("main.js", tmp_path / "run.gjr")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SETTING_1", "other")
    shutil.rmtree(tmp_path / "world")
    assert run.output
    assert replay(tmp_path / "run.gjr", jit_threshold=[None, 0][seed % 2]) == run
    assert [path.name for path in tmp_path.iterdir()] == ["run.gjr"]


def test_the_command_replays_input_sockets_children_and_an_uncaught_error(tmp_path):
    program = """
        const { execFileSync } = require("child_process"), http = require("http");
        console.log(process.argv.slice(2), require("fs").readFileSync(0, "utf8"));
        const python = "import os; print(os.environ['SECRET'][:3], os.getpid())";
        console.log(`${execFileSync(process.argv[2], ["-c", python])}`);
        const server = http.createServer((_, response) => response.end(`${Math.random()}`));
        server.listen(0, "127.0.0.1", () => http.get(server.address(), (response) => response.on("data", (data) => {
          throw new Error(`got ${data}`);
        })));"""
    write_tree(
        tmp_path,
        {"my app.js": program.replace("server.address()", "{ host: '127.0.0.1', port: server.address().port }")},
    )
    environment = {**os.environ, "SECRET": "hunter2"}
    run = run_command("--record", "a.gjr", "my app.js", sys.executable, cwd=tmp_path, stdin="typed é", env=environment)
    (tmp_path / "my app.js").unlink()
    assert (run.code, "typed é\nhun " in run.stdout, "Error: got 0." in run.stderr) == (1, True, True)
    assert replay_command("a.gjr", cwd=tmp_path) == run
    assert "hunter2" not in repr(vars(Recording.read(str(tmp_path / "a.gjr"))))
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "a.gjr").stat().st_mode) == 0o600
    listed = replay_command("a.gjr", "--list", cwd=tmp_path).stdout
    assert all(part in listed for part in ("my app.js", "8 bytes  (standard input)", "exit code 1", "import os"))


def test_a_recording_holds_only_the_variables_that_were_read(tmp_path, monkeypatch):
    for name in "READ", "LISTED", "TESTED", "OVERWRITTEN", "DELETED":
        monkeypatch.setenv(name, f"value-of-{name}")
    code = """const { env } = process; env.OVERWRITTEN = 1; delete env.DELETED;
        console.log(env.READ, "TESTED" in env, Object.keys(env).filter((name) => /^(LISTED|DELETED)$/.test(name)));"""
    run = record(Source(code), tmp_path / "a.gjr")
    assert run.text == "value-of-READ true [ 'LISTED' ]\n"
    assert replay(tmp_path / "a.gjr") == run
    constants = Recording.read(str(tmp_path / "a.gjr")).constants
    assert [value for value in constants.values() if str(value).startswith("value-of-")] == ["value-of-READ"]


def test_the_file_grows_with_the_input_and_not_with_the_work(tmp_path):
    def size(code):
        record(Source(code), tmp_path / "a.gjr")
        return (tmp_path / "a.gjr").stat().st_size

    loop = "let sum = 0; for (let i = 0; i < %s; i++) sum += Math.random();"
    assert size(loop % "1e5") - size(loop % "1e1") < 50
    (tmp_path / "data").write_bytes(random.Random(1).randbytes(100_000))
    reading = f"for (let i = 0; i < %d; i++) require('fs').readFileSync({json.dumps(str(tmp_path / 'data'))})"
    assert 100_000 < size(reading % 20) - size(reading % 0) < 120_000


def test_a_loop_that_watches_the_clock_adds_little(tmp_path):
    code = """let turns = 0, sum = 0;
        for (const end = Date.now() + 30; Date.now() < end; ) turns++;
        for (let i = 0; i < 20; i++) sum += performance.now();
        console.log(turns, sum);"""
    run = record(Source(code), tmp_path / "a.gjr")
    assert replay(tmp_path / "a.gjr") == run
    events = Recording.read(str(tmp_path / "a.gjr")).events
    assert len({event.result for event in events if event.name == "clock.wall"}) <= 34


@posix_only
def test_the_output_of_children_is_replayed_and_may_outlast_the_run(tmp_path):
    code = """const { execSync, spawn } = require("child_process"), options = { stdio: "inherit" };
        console.log(1), execSync("echo $$; echo 3 >&2", options), console.log(4);
        spawn("echo", ["5"], options).on("exit", () => {
          const outlast = `while kill -0 ${process.pid} 2>/dev/null; do sleep 0.05; done; echo late`;
          spawn("sh", ["-c", outlast], options).unref();
        });"""
    command = [*GLASSJS, "run", "--record", "a.gjr", "-e", code]
    run = run_process(["sh", "-c", '"$@"; true', "sh", *command], cwd=tmp_path)
    assert (run.stdout.split()[2:], run.stderr) == (["4", "5", "late"], "3\n")
    assert replay_command("a.gjr", cwd=tmp_path) == (0, run.stdout.removesuffix("late\n"), "3\n")


def test_waiting_adds_nothing_to_the_file(tmp_path):
    run_command("--record", tmp_path / "a.gjr", "-e", "setTimeout(() => {}, 500)")
    assert len(Recording.read(str(tmp_path / "a.gjr")).events) < 20


def test_a_run_that_passes_a_limit_replays_to_its_last_effect_and_can_be_logged_beyond(tmp_path):
    write_tree(tmp_path, {"spin.js": "console.log('start');\nfor (let i = 0; ; i++)\n  if (i < 2)\n    debugger;\n"})
    run = run_command("--record", "a.gjr", "--timeout", "1.5", "spin.js", cwd=tmp_path)
    assert (run.code, run.stdout, run.stderr[:10]) == (1, "start\n", "LimitError")
    assert replay_command("a.gjr", cwd=tmp_path) == run
    logged = replay_command("a.gjr", "--log", "spin.js:4", "i is {i}", cwd=tmp_path)
    assert logged == (1, "start\ni is 0\ni is 1\n", run.stderr)


@posix_only
@pytest.mark.parametrize(("name", "code", "note"), [("SIGINT", 130, "interrupted"), ("SIGTERM", 143, "a signal")])
def test_a_signal_leaves_a_whole_file(tmp_path, name, code, note):
    command = [*GLASSJS, "run", "--record", "a.gjr", "-e", "console.log(Math.random()); console.error(1); for (;;);"]
    listens = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=tmp_path, stdout=pipe, stderr=pipe, text=True, preexec_fn=listens) as child:
        line = child.stdout.readline()
        child.stderr.readline()
        child.send_signal(getattr(signal, name))
    assert child.returncode in (code, 128 - code)
    replayed = replay(tmp_path / "a.gjr")
    assert (replayed.code, replayed.output[0], note in replayed.notes[0]) == (code, ("stdout", line), True)


def test_log_points_are_added_after_the_fact(tmp_path):
    cart = "export function total(items: number[]) {\n  let sum = 0;\n  for (const item of items)\n    sum += item;\n}"
    write_tree(
        tmp_path / "app", {"lib/cart.ts": cart, "main.mjs": "import { total } from './lib/cart.ts';\ntotal([1, 2]);"}
    )
    record(str(tmp_path / "app" / "main.mjs"), tmp_path / "a.gjr")
    shutil.rmtree(tmp_path / "app")
    words = "--log", "cart.ts:4", "{item} to {sum} {sum = 5}", "--log", "other.js:1", "never"
    code, output, errors = replay_command(tmp_path / "a.gjr", *words)
    assert output == "1 to 0 <it would change the program>\n2 to 1 <it would change the program>\n"
    assert (code, errors.startswith("glassjs: nothing was logged at other.js:1")) == (1, True)


def test_the_originals_of_built_code_travel_too(tmp_path):
    files = {
        "dist/app.js": "var n = 6;\nn *= 7;\n//# sourceMappingURL=app.js.map",
        "dist/app.js.map": '{"version": 3, "sources": ["../src/app.ts"], "mappings": "AACA;AACA"}',
        "src/app.ts": "type N = number;\nlet n: N = 6;\nn *= 7;",
    }
    write_tree(tmp_path / "app", files)
    record(str(tmp_path / "app/dist/app.js"), tmp_path / "a.gjr")
    shutil.rmtree(tmp_path / "app")
    assert replay_command(tmp_path / "a.gjr", "--log", "src/app.ts:3", "n is {n}") == (0, "n is 6\n", "")


def test_each_test_file_gets_a_recording(tmp_path):
    failing = "require('node:test')('luck', () => { throw new Error(`${Math.random()}`); });"
    write_tree(tmp_path, {"a.test.js": "console.log('fine')", "more/b.test.js": failing})
    run = run_process([*GLASSJS, "test", "--record", "runs"], cwd=tmp_path)
    assert "recorded in runs/more/b.test.js.gjr" in run.stdout.replace("\\", "/")
    assert replay(tmp_path / "runs" / "a.test.js.gjr") == Outcome(0, [("stdout", "fine\n")])
    replayed = replay(tmp_path / "runs" / "more" / "b.test.js.gjr")
    [error] = {line.strip() for line in replayed.text.split("\n") if "Error: 0." in line}
    assert (replayed.code, replayed.notes, error in run.stdout) == (1, [], True)


@pytest.mark.parametrize("target", ["app.js", "notes.txt", "missing/a.gjr"])
def test_nothing_but_a_recording_is_overwritten(tmp_path, target):
    write_tree(tmp_path, {"app.js": "console.log(1)", "notes.txt": "mine"})
    code, output, errors = run_command("--record", target, "app.js", cwd=tmp_path)
    assert (code, output, target in errors, "Traceback" in errors) == (1, "", True, False)
    assert [(tmp_path / name).read_text() for name in ("app.js", "notes.txt")] == ["console.log(1)", "mine"]


# What a later release may do differently


def test_a_replay_uses_the_node_modules_of_the_run(tmp_path, monkeypatch):
    run = record(Source("console.log(require('querystring').stringify({ a: 1 }))"), tmp_path / "a.gjr")
    monkeypatch.setattr(library._TEXT, "find", lambda name: "throw new Error('a later release')")
    assert replay(tmp_path / "a.gjr") == run == Outcome(0, [("stdout", "a=1\n")])


def _replay_as(tmp_path, recorded, replayed):
    """Another program stands for a release that behaves differently."""
    record(Source(recorded), tmp_path / "a.gjr")
    recording = Recording.read(str(tmp_path / "a.gjr"))
    recording.start["entry"]["text"] = replayed
    return replay(recording)


def test_queries_may_be_left_out_or_added(tmp_path):
    first, second = "Date.now(); console.log(1); process.cwd()", "process.cwd(); console.log(1); Date.now(), Date.now()"
    assert _replay_as(tmp_path, first, second) == _replay_as(tmp_path, second, first) == Outcome(0, [("stdout", "1\n")])


def test_the_output_is_the_runs_and_a_difference_is_noted(tmp_path):
    replayed = _replay_as(tmp_path, "console.log('at a.js:1'); console.log(2)", "console.log('at a.js:1:1')")
    assert (replayed.code, replayed.text, "the replay's own differs" in replayed.notes[0]) == (
        0,
        "at a.js:1\n2\n",
        True,
    )


@pytest.mark.parametrize(
    ("replayed", "reason"),
    [
        ("require('fs').mkdirSync('made')", "it asked for fs.mkdir('made'"),
        ("", "it has ended, where the run went on with crypto.randomBytes(1)"),
        ("require('crypto').randomBytes(1); process.exitCode = 3", "exit code 3, where the run had 0"),
        ("for (const start = Date.now(); Date.now() === start; );", "it keeps asking for clock.wall"),
    ],
)
def test_a_replay_that_goes_another_way_says_so(tmp_path, replayed, reason):
    outcome = _replay_as(tmp_path, "process; Date.now(); require('crypto').randomBytes(1)", replayed)
    assert (outcome.code, reason in outcome.notes[0]) == (1, True), outcome
