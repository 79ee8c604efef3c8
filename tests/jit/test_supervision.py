"""Limits hold in JIT code, and a debugger can take over from it."""

import random
import threading

import pytest

from glassjs import Context, LimitError
from glassjs.runtime.agent import QUANTUM, Supervisor
from glassjs.runtime.stack import interpreted_sites
from tests.generated.programs import generate
from tests.jit.engines import Engine
from tests.jit.surprises import surprise_program


class Stop(Exception):
    pass


class Countdown(Supervisor):
    def __init__(self, safepoints):
        self.left = safepoints

    def safepoint(self):
        self.left -= 1
        if self.left < 0:
            raise Stop
        return QUANTUM


@pytest.mark.parametrize(
    "endless",
    [
        "for (;;);",
        "function f(n) { return n && f(n - 1) + f(n - 1); } f(100);",
        "function* g() { for (;;) yield; } for (const x of g());",
        "for (;;) try { [1].map(() => { throw 1; }); } catch {} finally { var ran = true; }",
    ],
)
def test_a_supervisor_ends_hot_code_again_and_again(endless):
    countdown = Countdown(0)
    engine = Engine(10, countdown)
    for _ in range(2):
        countdown.left = 8
        with pytest.raises(Stop):
            engine.eval(endless)
    countdown.left = 1000
    assert engine.eval("(() => { let n = 0; while (n < 50000) n++; return n; })()") == 50000


def test_a_limit_reaches_code_that_was_hot_before_it():
    context = Context()
    context.eval("function spin(n) { while (n--); } for (let i = 0; i < 500; i++) spin(9);")
    context.set_limits(timeout=0.05)
    with pytest.raises(LimitError, match="timeout"):
        context.eval("spin(-1)")


def test_the_instruction_limit_means_about_the_same_in_both_tiers():
    reached = []
    for translate in False, True:
        context = Context(instruction_limit=1_000_000, translate=translate)
        with pytest.raises(LimitError):
            context.eval("var n = 0; for (;;) n = (n + 1) | 0;")
        reached.append(context.eval("n"))
    assert reached[1] == pytest.approx(reached[0], rel=0.1)


def test_the_memory_limit_sees_what_only_jit_code_holds():
    with pytest.raises(LimitError, match="memory"):
        Context(memory_limit=8_000_000).eval("""
          function grow(n) { let list = null; while (n--) list = { list }; }
          for (let i = 0; i < 500; i++) grow(2);
          grow(3e6);
        """)


class Inspector(Supervisor):
    """At the first safepoint after the JIT is off, it looks at the stack and changes two variables."""

    agent = None
    stack = None

    def safepoint(self):
        if self.agent.jit_threshold is None and self.stack is None:
            self.stack = [site.name for site in interpreted_sites(self.agent.frame)]
            frame = self.agent.frame
            while frame is not None:
                for register, name in frame.loaded.code.debug.register_names(frame.pc).items() if frame.loaded else ():
                    if name in ("going", "offset"):
                        frame.registers[register] = {"going": False, "offset": 100}[name]
                frame = frame.caller
        return QUANTUM


def test_another_thread_turns_an_endless_loop_into_frames_that_can_be_changed():
    inspector, is_spinning = Inspector(), threading.Event()
    engine = Engine(5, inspector)
    inspector.agent = engine.agent
    engine.define("announce", lambda endless: endless and is_spinning.set())
    engine.eval("""
      function spin(going) { for (let i = 0; going || i < 9; i++) if (i === 8 || i === 1e5) announce(i > 8); return 1; }
      function* middle(endless) { yield 0; let offset = 0; yield spin(endless) + offset; }
      function outer(endless) { let offset = 0; for (const value of middle(endless)) if (value) return value + offset; }
      for (let i = 0; i < 300; i++) outer(false);
    """)

    def turn_off():
        is_spinning.wait()
        engine.agent.jit_threshold = None

    threading.Thread(target=turn_off, daemon=True).start()
    assert engine.eval("outer(true)") == 201
    assert inspector.stack == ["spin", "middle", "outer", ""]
    before = engine.agent.clock
    assert engine.eval("outer(false)") == 1
    assert engine.agent.clock - before > 50


def test_a_loop_without_supervisors_bails_out_too_and_can_be_compiled_again():
    engine = Engine(5)
    engine.define("choose", lambda threshold: setattr(engine.agent, "jit_threshold", threshold))
    script = "let n = 0; for (let i = 0; i < 9000; i++) { n += i; choose(i >= 3000 && i < 4000 ? undefined : 5); } n"
    assert engine.eval(script) == 40495500
    assert 5000 < engine.agent.clock < 20000


class Switcher(Supervisor):
    """Turns the JIT off and on again at random safepoints."""

    agent = None

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def safepoint(self):
        if self.chance.random() < (0.002 if self.agent.jit_threshold else 0.2):
            self.agent.jit_threshold = None if self.agent.jit_threshold else 2
        return self.chance.randrange(1, 40)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("generator", [generate, lambda seed: surprise_program(seed, 3)], ids=["any", "surprises"])
def test_changing_tiers_at_any_moment_changes_no_output(generator, seed):
    outputs, switcher = [], Switcher(seed)
    for engine in Engine(None), Engine(2, switcher):
        switcher.agent = engine.agent
        engine.eval("var lines = [], console = { log: (line) => lines.push(line) };")
        engine.eval(generator(seed))
        outputs.append(engine.eval("lines.join()"))
    assert outputs[0]
    assert outputs[1] == outputs[0]
