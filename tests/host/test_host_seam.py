"""What the debugger and the sandbox rely on: one seam to the world, separate parts, and passive inspection."""

import shutil

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.host.event_loop import RunLoop, loop_of
from glassjs.host.globals import CONSOLE, TIMERS, install
from glassjs.host.inspect.inspector import inspect
from glassjs.host.loop_host import LoopHost
from glassjs.host.web.console import duration_text
from glassjs.program import Program
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.realm import Realm
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.vm.interpreter.loop import run
from glassjs.vm.scripts import compile_text, start_script
from tests.host.running import effect_handlers, run_code, write_tree

WORLDLY = {
    "main.mjs": """
      import fs from 'node:fs';
      import dep from 'dep';
      fs.writeFileSync('out.txt', `${Date.now()} ${performance.now()} ${process.hrtime.bigint()}`);
      await new Promise((resolve) => setTimeout(resolve, 30));
      console.log(fs.readFileSync('out.txt', 'utf8'), fs.readdirSync('.'), fs.statSync('out.txt').mtimeMs);
      console.log(dep, process.cwd(), process.env.SEEN, fs.existsSync('out.txt'));""",
    "node_modules/dep/package.json": '{"main": "lib"}',
    "node_modules/dep/lib.js": "module.exports = require('./data');",
    "node_modules/dep/data.json": "[1]",
}


def test_a_run_can_be_replayed_from_its_answers_alone(tmp_path, monkeypatch):
    folder = tmp_path / "world"
    write_tree(folder, WORLDLY)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SEEN", "first")
    output, recording = [], []
    record, replay = effect_handlers(recording)
    first, second = (Program("main.mjs", write=lambda *written: output.append(written)) for _ in range(2))
    first.host.effect_handler, second.host.effect_handler = record, replay
    constants = {}
    first.host.constant_handler = lambda constant, key: constants.setdefault((constant, key), constant.find(key))
    second.host.constant_handler = lambda constant, key: constants[constant, key]
    assert first.run() == 0
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SEEN", "second")
    shutil.rmtree(folder)
    assert second.run() == 0
    assert (len(output), recording, list(tmp_path.iterdir())) == (2, [], [])


def test_bodies_and_callbacks_run_with_no_python_frame_below_them(tmp_path):
    files = {
        "main.mjs": "import './a.cjs'; console.log(1); await import('./b.mjs');",
        "a.cjs": "require('./c.cjs'); for (const f of [setTimeout, setImmediate, process.nextTick]) f(() => say());",
        "b.mjs": "say(); process.on('exit', () => say());",
        "c.cjs": "globalThis.say = () => console.log(1); say();",
    }
    write_tree(tmp_path, files)
    depths = []
    program = Program(str(tmp_path / "main.mjs"), write=lambda *_: depths.append(program.agent.native_depth))
    program.agent.jit_threshold = None
    assert program.run() == 0
    assert depths == [1] * 7


def test_a_long_wait_can_be_interrupted():
    class Interrupt(Supervisor):
        polls = 0

        def poll(self):
            self.polls += loop_of(program.realm).alive
            if self.polls > 5:
                raise KeyboardInterrupt

    program = Program(Source("setTimeout(() => {}, 1e9)"))
    program.agent.supervisors.append(Interrupt())
    with pytest.raises(KeyboardInterrupt):
        program.run()


def test_timers_keep_nodes_order_however_slowly_the_code_between_them_runs():
    code = """
      setTimeout(console.log, 3, 'last');
      for (let i = 0; i < 3e4; i++);
      setTimeout(() => { for (let i = 0; i < 3e4; i++); setTimeout(console.log, 1, 'third'); }, 1);
      setTimeout(console.log, 0, 'first');
      setImmediate(console.log, 'second');"""
    assert run_code(code).stdout.split() == ["first", "second", "third", "last"]


def test_an_unreferenced_timer_does_not_fire_when_nothing_else_waits():
    assert run_code("setTimeout(console.log, 0, 'never').unref(); setImmediate(console.log, 'no').unref()").stdout == ""


def test_cleared_timers_do_not_pile_up():
    program = Program(Source("for (let i = 0; i < 1000; i++) clearTimeout(setTimeout(() => {}, 1e6 - i));"))
    program.host.effect_handler = lambda effect, _: sizes.append(len(loop_of(program.realm).timers)) or effect.perform()
    sizes = []
    assert program.run() == 0
    assert max(sizes) < 100


@pytest.fixture
def realm():
    with Agent(LoopHost()) as agent:
        realm = Realm(agent, STANDARD_LIBRARY)
        install(realm, CONSOLE, TIMERS)
        yield realm


def evaluate(realm, code):
    return run(realm.agent, start_script(realm, compile_text(code, Goal.SCRIPT).artifact))


def test_the_loop_can_be_pumped_a_little_at_a_time(realm):
    evaluate(realm, "var log = []; queueMicrotask(() => log.push(1)); setTimeout(() => log.push(2), 2);")
    evaluate(realm, "setTimeout(() => log.push(3), 1e6)")
    run(realm.agent, RunLoop(realm, None))
    assert evaluate(realm, "log.join()") == "1"
    run(realm.agent, RunLoop(realm, 10))
    assert evaluate(realm, "log.join() + typeof process + typeof atob") == "1,2undefinedundefined"
    assert loop_of(realm).idle_time() > 1e5
    loop_of(realm).clear()
    assert loop_of(realm).idle_time() is None


def test_pumping_with_no_time_runs_what_is_due_and_ends(realm):
    evaluate(realm, "var turns = 0; (function spin() { turns++; setImmediate(spin); })();")
    for _ in range(3):
        run(realm.agent, RunLoop(realm, 0))
    assert evaluate(realm, "turns") == 4


def test_passive_inspection_runs_nothing_and_leaves_a_stack_unread(realm):
    value = evaluate(
        realm,
        """var calls = 0;
        const spy = () => (calls++, 'seen');
        class Sly extends Error { get name() { return spy(); } get [Symbol.toStringTag]() { return spy(); } }
        Error.prepareStackTrace = spy;
        [new Sly('x'), { get a() { return spy(); }, [Symbol.for('nodejs.util.inspect.custom')]: spy },
         new Proxy({}, new Proxy({}, { get: spy })),
         Object.create(new Proxy({}, { get: spy, getPrototypeOf: spy }))]""",
    )
    assert "a: [Getter]" in inspect(value, passive=True, getters=True)
    assert evaluate(realm, "calls") == 0
    assert value.items[0].has_unread_stack


@pytest.mark.parametrize(
    ("milliseconds", "text"),
    [(0.1204, "0.12ms"), (100, "100ms"), (1500, "1.500s"), (61_020, "1:01.020 (m:ss.mmm)")],
)
def test_durations_are_written_as_in_node(milliseconds, text):
    assert duration_text(milliseconds) == text


def test_console_times_and_traces():
    result = run_code("console.time('t'); console.timeLog('t', [1]); console.timeEnd('t'); console.trace('%d', 1)")
    assert [line.partition("ms")[2] for line in result.stdout.splitlines()] == [" [ 1 ]", ""]
    assert result.stderr == "Trace: 1\n    at Object.<anonymous> ([eval]:1:77)\n"
