"""Breakpoints, instrumentation and tiering all patch one list of handlers, and none undoes another."""

import random
from itertools import permutations

import pytest

from glassjs.instrumentation.counter import Counter
from glassjs.vm.interpreter.handler_table import BREAKPOINT, INSTRUMENTATION, TIERING, HandlerTable
from tests.jit.engines import Engine


def tagged(tag):
    return lambda handler: lambda registers: [tag, *handler(registers)]


@pytest.mark.parametrize("seed", range(20))
def test_wrappers_nest_by_layer_whatever_the_order_of_patches(seed):
    chance, pcs = random.Random(seed), range(3)
    bases, layers = ["decoded"] * 3, [set() for _ in pcs]
    handlers = [lambda _: ["decoded"] for _ in pcs]
    table = HandlerTable(handlers)
    for turn in range(60):
        pc, layer = chance.choice(pcs), chance.choice((TIERING, INSTRUMENTATION, BREAKPOINT))
        match chance.randrange(4):
            case 0:
                table.patch(pc, layer, tagged(layer))
                layers[pc].add(layer)
            case 1:
                table.unpatch(pc, layer)
                layers[pc].discard(layer)
            case 2:
                bases[pc] = f"base {turn}"
                table.set_base(pc, lambda _, tag=bases[pc]: [tag])
            case 3:
                bases = [f"base {turn}"] * 3
                table.set_bases([lambda _, tag=tag: [tag] for tag in bases])
        assert [handler([]) for handler in handlers] == [[*sorted(layers[pc])[::-1], bases[pc]] for pc in pcs]
        assert set(table.patched(layer)) == {pc for pc in pcs if layer in layers[pc]}


@pytest.mark.parametrize("order", [*permutations(["break", "count", "trace", "tier"])], ids="-".join)
def test_a_breakpoint_survives_tiering_counting_and_tracing(order):
    engine = Engine(40)
    engine.eval("function sum(xs) { let s = 0; for (let i = 0; i < xs.length; i++) s += xs[i]; return s } sum([])")
    loaded = engine.eval("sum").loaded
    table, pcs = loaded.handler_table, [each.pc for each in loaded.code.instructions()]
    counter, stops, traced = Counter(Engine(None).agent), [], []
    counter.program_loaded(loaded.program)

    def observe(layer, log):
        for pc in pcs:
            table.patch(pc, layer, lambda step, pc=pc: lambda r: log.append(pc) or step(r), id(log))

    def tier():
        """It gets hot, and then fails its speculation, which brings the recorders back."""
        engine.eval("for (let i = 0; i < 99; i++) sum([1, 2]); for (let i = 0; i < 99; i++) sum(['a', {}])")
        assert len(engine.jit_versions("sum")) > 1

    actions = {
        "break": lambda: observe(BREAKPOINT, stops),
        "trace": lambda: observe(INSTRUMENTATION, traced),
        "count": lambda: counter.decoded(loaded),
        "tier": tier,
    }
    for name in order:
        actions[name]()
    engine.agent.jit_threshold = None
    started = counter.programs[loaded.artifact][loaded.info.index].started
    started[:], stops[:], traced[:] = [0] * len(started), [], []
    assert engine.eval("sum([1, 2, 3])") == 6
    (add,) = (each.pc for each in loaded.code.instructions() if each.opcode.name == "add")
    assert stops.count(add) == 3
    assert traced == stops
    assert started == [stops.count(pc) for pc in range(len(started))]

    for pc in pcs:
        table.unpatch(pc, BREAKPOINT, id(stops))
    engine.eval("sum([1])")
    assert (stops.count(add), traced.count(add), started[add]) == (3, 4, 4)
