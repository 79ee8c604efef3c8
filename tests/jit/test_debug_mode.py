"""In debug mode, JIT code gives the interpreter's clock and, wherever it stops, the interpreter's frames."""

import random
import time
from bisect import bisect_right
from itertools import pairwise

import pytest

from glassjs.debug.environments import EnvironmentTracker, environments_of
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.runtime.agent import LONG_QUANTUM, Supervisor
from glassjs.runtime.objects import JSObject
from glassjs.runtime.undo_log import undo_log
from glassjs.runtime.values import Rope, flat
from glassjs.vm.debug_mode import OPTIMISED_OUT, DebugMode
from glassjs.vm.environment import Cell
from tests.generated.object_programs import array_program, layout_program, property_program
from tests.generated.programs import generate
from tests.jit.engines import Engine
from tests.jit.surprises import surprise_program
from tests.jit.throwing_programs import throwing_program

GENERATORS = (
    generate,
    generate,
    generate,
    surprise_program,
    throwing_program,
    property_program,
    layout_program,
    array_program,
)


def _shown(value):
    if type(value) is Cell:
        return "cell", _shown(value.value)
    if isinstance(value, JSObject):
        return value.class_name
    return (
        flat(value)
        if isinstance(value, str | Rope)
        else repr(value + 0.0)
        if type(value) in (int, float)
        else type(value)
    )


def _frame_state(frame):
    registers = frame.registers[: frame.loaded.code.register_count]
    outer = [
        [(each.name, _shown(environment.values[position]) if each.in_slot or environment.is_ready(each) else None)
         for each, position in zip(environment.layout.scope.variables, environment.layout.positions, strict=True)]
        for environment in environments_of(frame.function)
    ]  # fmt: skip
    known = {index: _shown(value) for index, value in enumerate(registers) if value is not OPTIMISED_OUT}
    assert frame.loaded.code.debug.register_names(frame.pc).keys() <= known.keys()
    return (frame.loaded.info.index, frame.pc, frame.depth, [*map(_shown, frame.arguments[1:])], outer), known


class Inspector(Supervisor):
    """Notes the whole stack at each throw, and at some safepoints: those of `clocks`, or else ones that it picks."""

    def __init__(self, threshold, rng=None, clocks=()):
        self.engine = Engine(threshold, self)
        self.agent, self.rng, self.clocks = self.engine.agent, rng, sorted(clocks)
        self.mode, self.tracker = DebugMode(self.agent, time.monotonic), EnvironmentTracker()
        self.mode.begin()
        self.mode.allows_jit_code = True
        self.stacks, self.throws, self.deadline = {}, [], 0

    def decoded(self, loaded):
        self.tracker.patch(loaded)

    def _stack(self):
        clock = self.agent.clock
        self.mode.deoptimise_stack()
        assert self.agent.clock == clock
        return [_frame_state(frame) for frame in all_frames(self.agent.frame) if frame.loaded is not None][:8]

    def thrown(self, throw):
        self.throws.append((self.agent.clock, self._stack()))

    def safepoint(self):
        clock = self.agent.clock
        assert clock <= self.deadline
        if self.rng is None:
            at = bisect_right(self.clocks, clock)
            allowance = self.clocks[at] - clock if at < len(self.clocks) else LONG_QUANTUM
            is_wanted = at and self.clocks[at - 1] == clock
        else:
            allowance, is_wanted = self.rng.choice((1, 3000, 6000, 20000)), self.rng.random() < 0.5
        if is_wanted:
            self.stacks[clock] = self._stack()
        self.deadline = clock + allowance
        return allowance

    def run(self, text):
        self.printed = []
        self.engine.define("print", lambda value=None, *_: self.printed.append((self.agent.clock, _shown(value))))
        self.engine.eval("var console = { log: print };" + text)
        return self.agent.clock, self.printed


def _check_stack(found, true):
    assert [place for place, _ in found] == [place for place, _ in true]
    for (place, known), (_, registers) in zip(found, true, strict=True):
        assert not {index: (value, registers[index]) for index, value in known.items() if value != registers[index]}, (
            place
        )


def check_program(text, threshold, rng, monkeypatch):
    share = DebugMode.share

    def share_a_little(mode, allowance):
        """So that short programs too bail out at many places."""
        fuel = share(mode, allowance)
        mode._withhold(max(mode.agent.jit_budget + mode.agent.jit_reserve - rng.choice((20, 100, 500, 20000)), 0))
        return fuel

    monkeypatch.setattr(DebugMode, "share", share_a_little)
    compiled = Inspector(threshold, rng)
    outcome = compiled.run(text)
    interpreted = Inspector(None, clocks=compiled.stacks)
    assert outcome == interpreted.run(text)
    assert [clock for clock, _ in compiled.throws] == [clock for clock, _ in interpreted.throws]
    for (_, found), (_, true) in zip(compiled.throws, interpreted.throws, strict=True):
        _check_stack(found, true)
    for clock, found in compiled.stacks.items():
        _check_stack(found, interpreted.stacks[clock])
    assert compiled.agent.jit is not None
    assert (compiled.agent.depth, compiled.mode.running_loops) == (0, 0)


@pytest.mark.parametrize("seed", range(16))
def test_generated_programs_have_the_same_clock_and_frames_in_both_tiers(seed, monkeypatch):
    rng = random.Random(seed)
    check_program(GENERATORS[seed % len(GENERATORS)](seed), rng.choice((0, 1, 3)), rng, monkeypatch)


WRITES = {
    "in line": "target.x = i",
    "in an inlined call": "put(target, i)",
    "in a built-in": "Object.assign(target, { x: i })",
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_safepoint_follows_a_watched_write_at_once(write):
    def clocks(threshold):
        found, inspector = [], Inspector(threshold)
        inspector.safepoint = lambda: (found.append(inspector.agent.clock), LONG_QUANTUM)[1]
        log = undo_log(inspector.agent)
        watched = inspector.engine.eval("var watched = { x: 0 }; watched")
        log.watch(watched, lambda *_: (found.append(None), inspector.mode.stop_after_write()))
        inspector.run(f"""function put(o, v) {{ o.x = v; }}
            (() => {{ for (let i = 1, other = {{ x: 0 }}; i < 9000; i++) {{
              const target = i % 2000 ? other : watched; {write};
            }} }})();""")
        return [after for before, after in pairwise(found) if before is None and after is not None], inspector.mode

    (compiled, mode), (interpreted, _) = clocks(3), clocks(None)
    assert compiled == interpreted and len(compiled) == 4 and mode.compiled_instructions > 10_000
