"""Breakpoints and counters patch only their own instructions, in one realm, so all other code runs unchanged."""

import glassjs
from glassjs.debug import BreakpointSpec, Document
from glassjs.instrumentation.counter import Counter
from tests.debug.driving import Driver


def test_a_breakpoint_replaces_one_handler_and_removing_it_puts_that_back(tmp_path):
    path = tmp_path / "main.js"
    path.write_text("let a = 1;\na += 2;\nconsole.log(a);\n")
    document = Document(path.name, str(path))
    with Driver(path, stop_on_entry=True) as driver:
        driver.start()
        loaded = driver.debugger.at_stop(lambda paused: paused.top.frame.loaded)
        before = list(loaded.handlers)

        def patched():
            return [pc for pc, handler in enumerate(loaded.handlers) if handler is not before[pc]]

        (made,) = driver.debugger.set_breakpoints(document, [BreakpointSpec((2, None))])
        assert patched() == [made.code_locations[0].pc]
        driver.debugger.set_breakpoints(document, [])
        assert patched() == []


def test_counting_in_one_context_leaves_another_with_the_same_artifact_alone():
    artifact = glassjs.compile("let sum = 0; for (let i = 0; i < 5; i++) sum += i; sum")
    counted, other = glassjs.Context(), glassjs.Context()
    counter = Counter(counted._sandbox.agent)
    assert counted.run(artifact) == 10
    started = counter.programs[artifact][0].started
    before = list(started)
    assert other.run(artifact) == 10
    assert any(before) and list(started) == before
