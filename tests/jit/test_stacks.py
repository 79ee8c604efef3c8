"""Stack traces and the recursion limit do not depend on the tier."""

import pytest

from glassjs.runtime.errors import Throw
from tests.host.running import run_command
from tests.jit.engines import THRESHOLDS, Engine, same_in_both_tiers
from tests.jit.throwing_programs import throwing_program

_CHAIN = """
class Box { constructor(i) { this.size = [i].map((n) => this.measure(n)); } measure(n) { return leaf(n).x; } }
function leaf(n) { if (n === 150) throw "thrown"; return n === 160 ? undefined : { x: 1 }; }
function* boxes(from) { for (let i = 0; i < 100; i++) yield new Box(i === 99 ? from : i); }
const holder = { get all() { for (const box of boxes(this.from)); } };
function main(from) { holder.from = from; for (let i = 0; i < 2; i++) holder.all; }
for (let i = 0; i < 3; i++) main(0);
"""


def test_an_error_names_every_call_and_its_position():
    stack = same_in_both_tiers(f"{_CHAIN}try {{ main(160); }} catch (error) {{ var result = error.stack; }}")
    assert stack.splitlines()[:3] == [
        "TypeError: Cannot read properties of undefined (reading 'x')",
        "    at Box.measure (test.js:2:105)",
        "    at test.js:2:62",
    ]
    assert len(stack.splitlines()) == 9


def test_an_uncaught_throw_knows_where_it_came_from():
    traces = []
    for threshold in None, *THRESHOLDS:
        with pytest.raises(Throw) as caught:
            Engine(threshold).eval(f"{_CHAIN}main(150);")
        traces.append([str(site) for site in caught.value.trace])
    assert traces[0][0] == "leaf (test.js:3:35)"
    assert traces[1:] == traces[:1] * len(THRESHOLDS)


_CLEANING = """
var result = 0;
const closing = { [Symbol.iterator]: () => ({ next: () => ({}), return() { result += 1; return {}; } }) };
function leaf(n, what) { if (n % 2) throw what(); return n; }
function inner(n, what) { try { return leaf(n, what); } finally { result += 10; if (n % 7 === 0) return 0; } }
function looping(n, what) { for (const _ of closing) return inner(n, what); }
function outer(n, what) { try { try { looping(n, what); } finally { result += 100; } } finally { result += 1000; } }
function main(what) { for (let n = 1; n < 400; n++) try { outer(n, what); } catch { result += 10000; } outer(1, what); }
"""


@pytest.mark.parametrize("thrown", ["'text'", "new Error()"])
def test_a_throw_keeps_its_origin_through_hot_finally_blocks(thrown):
    caught = sum(n % 2 == 1 and n % 7 != 0 for n in range(1, 400))
    for threshold in None, *THRESHOLDS:
        engine = Engine(threshold)
        with pytest.raises(Throw) as raised:
            engine.eval(f"{_CLEANING}main(() => {thrown});")
        assert engine.eval("result") == 400 * 1111 + caught * 10000
        assert str(raised.value.trace[0]) == "leaf (test.js:4:37)"
        if thrown == "'text'":
            assert [site.name for site in raised.value.trace] == ["leaf", "inner", "looping", "outer", "main", ""]


@pytest.mark.parametrize("seed", range(20))
def test_errors_take_the_same_way_through_generated_handlers(seed):
    assert same_in_both_tiers(throwing_program(seed), "log.join('\\n')").count("\n") >= 119


@pytest.mark.parametrize(
    "definition",
    [
        "function f() { result++; f(); }",
        "function f() { result++; new G(); } class G { constructor() { result++; f(); } }",
        "function f(n = 1) { if (n < 0) return 0; result++; f(n + 1); }",
        "function f(n = 1) { result++; if (n < 0) return 0; f(n + 1); }",
        "function f(n = 1) { try { if (n < 0) return 0; result++; } catch { result = 0; } f(n + 1); }",
        "function f() { result++; f.call(null); }",
        "function f() { result++; [1].forEach(f); }",
        "function f() { result++; f(...[1, 2, 3, 4, 5, 6]); }",
        f"function f() {{ result++; g(); }} function g() {{ result++; {'for (let i = 0; i < 1; i++) ' * 25} f(); }}",
    ],
)
def test_the_recursion_limit_is_the_same(definition):
    script = f"var result = 0; {definition} try {{ f(); }} catch (e) {{ if (!(e instanceof RangeError)) throw e; }}"
    assert same_in_both_tiers(script) >= (5000 if "forEach" in definition else 10000)


def test_endless_recursion_through_built_ins_never_ends_the_process():
    script = """
      const ways = [
        (f) => [2, 1].sort(f), (f) => "a".replace(/a/, f), (f) => JSON.stringify({ toJSON: f }), (f) => f.bind()(),
        (f) => ({ get x() { return f(); } }).x, (f) => new Proxy({}, { get: f }).x, (f) => `${{ toString: f }}`,
        (f) => [...(function* () { yield f(); })()], (f) => Reflect.apply(f, null, [1, 2, 3, 4, 5, 6]),
      ];
      for (const way of ways) {
        const f = () => way(f);
        for (let i = 0; i < 2; i++) try { f(); } catch (error) { console.log(error.name); }
      }
    """
    assert run_command("-e", script) == (0, "RangeError\n" * 18, "")


def test_the_arguments_property_of_a_compiled_function_has_its_running_call():
    assert (
        same_in_both_tiers("""
        function look(wanted) { return wanted ? [...f.arguments].join() : ""; }
        function f(a, b) { try { return look(a >= 200); } finally { a = b; } }
        for (let i = 0; i < 200; i++) f(i, 1);
        var result = [f(200, 2, 3), f(201), f.arguments].join(" ");""")
        == "200,2,3 201 "
    )
