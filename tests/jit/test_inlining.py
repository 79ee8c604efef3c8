"""The built-ins and small functions that the JIT inlines. If one were not, only the speed would tell."""

import pytest

from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.vm.jit.rules.inlined_builtins import INLINED
from glassjs.vm.jit.type_feedback import GLOBAL, SELF_HOSTED
from tests.jit.engines import Engine, same_in_both_tiers

CALLS = {
    **{
        ("Math", name): f"Math.{name}(i + 1.5)"
        for name in ["sqrt", "sin", "cos", "exp", "log", "floor", "ceil", "trunc", "abs"]
    },
    **{("Math", name): f"Math.{name}(i, 7)" for name in ("max", "min", "imul", "pow")},
    ("String", "fromCharCode"): "String.fromCharCode(i)",
    ("String.prototype", "charAt"): "'abc'.charAt(i & 1)",
    ("String.prototype", "charCodeAt"): "'abc'.charCodeAt(i & 1)",
    **{
        ("String.prototype", name): f"'a3'.{name}('' + i)" for name in ("includes", "startsWith", "endsWith", "indexOf")
    },
    **{("String.prototype", name): f"'abcde'.{name}(1, i)" for name in ("slice", "substring", "substr")},
    **{
        ("String.prototype", name): f"' aB'.{name}()"
        for name in ("toLowerCase", "toUpperCase", "trim", "trimStart", "trimEnd")
    },
    **{("String.prototype", name): f"'a3b'.{name}(/3/)[0]" for name in ("match", "split")},
    ("String.prototype", "replace"): "'a3b'.replace(/3/, i)",
    ("Object.prototype", "hasOwnProperty"): "({}).hasOwnProperty.call({ 3: 1 }, i)",
    **{("Map.prototype", name): f"new Map([[3, 4]]).{name}(i)" for name in ("get", "has")},
    ("Set.prototype", "has"): "new Set([3]).has(i)",
    ("Set.prototype", "add"): "new Set().add(i).size",
    ("Map.prototype", "set"): "new Map().set(i, 1).size",
    ("Object", "hasOwn"): "Object.hasOwn({ 3: 1 }, i)",
    ("String.prototype", "codePointAt"): "'abc'.codePointAt(i & 1)",
    **{("Array.prototype", name): f"['2', '3'].{name}('' + i)" for name in ("includes", "indexOf")},
    ("Number.prototype", "toString"): "i.toString()",
    (GLOBAL, "Boolean"): "Boolean(i)",
    (GLOBAL, "Object"): "Object([i])[0]",
    ("GlobalFunctions", "parseInt"): "parseInt(i)",
    (GLOBAL, "String"): "String(i)",
    **{("GlobalFunctions", name): f"{name}(i / 2)" for name in ("isNaN", "isFinite")},
    **{("Number", name): f"Number.{name}(i / 2)" for name in ("isNaN", "isFinite", "isInteger")},
    ("Array", "isArray"): "Array.isArray(i & 1 && [])",
    ("Array.prototype", "at"): "[i, 2].at(-i)",
    ("Array.prototype", "push"): "[i].push(i)",
    ("Array.prototype", "slice"): "[1, 2, 3, 4].slice(i)[0]",
    ("Array.prototype", "pop"): "[i].pop()",
    ("Function.prototype", "call"): "g.call(null, i)",
    ("Function.prototype", "apply"): "g.apply(null, arguments)",
    **{
        (SELF_HOSTED, name): "[i, i].map(g, null)[1]"
        for name in ("arrayReceiver", "lengthOf", "requireCallable", "defineElement")
    },
}


def count_calls(function):
    calls = []

    def counting(behaviour):
        return behaviour and (lambda *arguments: calls.append(arguments) or behaviour(*arguments))

    function.call, function.delegate = counting(function.call), counting(function.delegate)
    return calls


@pytest.mark.parametrize(("owner", "name"), sorted({key[:2] for key in INLINED}))
def test_hot_code_no_longer_calls_the_built_in(owner, name):
    engine = Engine(40)
    engine.eval(f"'use strict'; function g(x) {{ return x }} function f(i) {{ return {CALLS[owner, name]} }}")
    expected, realm = engine.eval("f(3)"), engine.realm
    if owner == SELF_HOSTED:
        calls = count_calls(SELF_HOSTED_INTRINSICS[name].of(realm))
    else:
        calls = count_calls(realm.intrinsic(name) if owner == GLOBAL else realm.builtin(owner, name))
    engine.eval("for (let i = 0; i < 200; i++) f(i)")
    assert calls
    calls.clear()
    assert engine.eval("f(3)") == expected
    assert not calls


def test_a_function_that_only_has_the_name_of_a_built_in_is_called():
    engine = Engine(40)
    engine.define("sqrt", lambda x: -x)
    engine.eval("sqrt").name = "sqrt"
    assert engine.eval("function f(i) { return sqrt(i) } for (let i = 1; i < 200; i++) f(i); f(4)") == -4


@pytest.mark.parametrize(
    ("callee", "expected"),
    [
        ("(n) => n * 2 + offset", 16),
        ("(n) => n === 1 || n === 2 || n > 100", False),
        ("function (n, missing) { if (missing === undefined) return half(n + 1); }", 2),
        ("function (n) { this.last = n; return this.last = undefined, n; }", None),
        ("function (n) { this.last = n; return n; }", 3),
    ],
)
def test_a_small_function_is_inlined_unless_it_has_two_side_effects(callee, expected):
    engine = Engine(40)
    engine.eval(f"""
      const half = (n) => n / 2, holder = {{ callee: ((offset) => {callee})(10), last: 0 }};
      function f(n) {{ return holder.callee(n); }}
      for (let i = 0; i < 200; i++) f(...[i % 4]);
    """)
    assert engine.eval("f(3)") == (3 if expected is None else expected)
    assert (".call)(" in engine.jit_versions("f")[-1].source) == (expected is None)


_CALLBACKS = {
    "map((x, i) => x.n * 2 + i)": "2,5,8",
    "filter((x) => x.n > 1).length": "2",
    "some((x) => x.n === 2)": "true",
    "every((x) => x.n < 3)": "false",
    "find((x) => x.n > 1 || x.n < 0).n": "2",
    "findIndex((x) => x.n > 5)": "-1",
    "reduce((text, x, i, all) => text + x.n + all.length, '')": "132333",
}


@pytest.mark.parametrize(("call", "expected"), _CALLBACKS.items())
def test_an_array_method_and_its_callback_become_a_loop(call, expected):
    engine = Engine(40)
    engine.eval(f"const boxes = [1, 2, 3].map((n) => ({{ n }})); function f(list) {{ return list.{call}; }}")
    engine.eval("for (let i = 0; i < 200; i++) f(...[boxes]);")
    assert ".call)(" not in engine.jit_versions("f")[-1].source
    assert engine.eval("String(f(boxes))") == expected


@pytest.mark.parametrize("call", _CALLBACKS)
@pytest.mark.parametrize(
    "change",
    [
        "list.length = 0",
        "delete list[1]",
        "delete list[1]; Array.prototype[1] = { n: 7 }",
        "list[1] = null",
        "list[1] = { get n() { return log.push('read'); } }",
        "list.constructor = { [Symbol.species]: Other }",
        "Array.prototype.constructor = { [Symbol.species]: Other }",
        "Object.defineProperty(Array, Symbol.species, { get: () => Other })",
        "list = { ...list, length: 2, __proto__: Array.prototype }",
    ],
)
def test_an_inlined_array_method_notices_a_change(call, change):
    script = f"""
      let list = [{{ n: 1 }}, {{ n: 2 }}, {{ n: 3 }}], log = [], result;
      function Other() {{ log.push("species"); }}
      function f(list) {{ return list.{call}; }}
      for (let i = 0; i < 60; i++) f(...[list]);
      {change};
      try {{ result = JSON.stringify([f(list), log]); }} catch (error) {{ result = error.stack; }}
    """
    assert same_in_both_tiers(script)


_CLASSES = """
  class Base { kind = "base"; constructor(x) { this.x = x; } }
  class Derived extends Base { constructor(x) { super(x + 1); this.y = this.x * 2; } }
  function f(x) { return new Derived(x); }
  for (let i = 0; i < 200; i++) f(...[i]);
"""


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("", '{"kind":"base","x":2,"y":4}'),
        ("Object.setPrototypeOf(Derived, class { x = 7 })", '{"x":7,"y":14}'),
        ("Object.defineProperty(Base.prototype, 'x', { get: () => 5, set() {} })", '{"kind":"base","y":10}'),
    ],
)
def test_constructors_are_inlined_and_notice_a_change(change, expected):
    engine = Engine(40)
    engine.eval(_CLASSES)
    assert ".construct)(" not in engine.jit_versions("f")[-1].source
    assert engine.eval(f"{change}; JSON.stringify(f(1))") == expected


def test_each_callee_of_a_polymorphic_site_is_inlined_and_another_is_noticed():
    engine = Engine(40)
    engine.eval("""
      const shapes = [{ side: 3, area() { return this.side ** 2; } }, { area() { this.wasAsked = true; return 0; } }];
      function f(shape) { return shape.area() + 1; }
      for (let i = 0; i < 200; i++) f(...[shapes[i & 1]]);
      shapes[1].wasAsked = false;
    """)
    assert ".call)(" not in engine.jit_versions("f")[-1].source
    assert engine.eval("[...shapes, { area: () => 5 }].map(f) + shapes[1].wasAsked") == "10,1,6true"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("", 6),
        ("Object.defineProperty(box, 'double', { value: 1 })", 1),
        ("Object.defineProperty(Box.prototype, 'double', { get: () => 2 })", 2),
        ("Object.defineProperty(Box.prototype, 'double', { get: undefined })", None),
    ],
)
def test_a_getter_is_inlined_and_notices_a_change(change, expected):
    engine = Engine(40)
    engine.eval("""
      class Box { n = 3; get double() { return this.n * 2; } }
      const box = new Box();
      function f(box) { return box.double; }
      for (let i = 0; i < 200; i++) f(...[box]);
    """)
    assert ".call)(" not in engine.jit_versions("f")[-1].source
    assert engine.eval(f"{change}; f(box)") == expected


def test_a_new_object_is_read_before_an_inlined_call_changes_it():
    script = """
      const bump = (box) => { box.n += 1; }, make = (n) => { const box = { n }, old = box.n; bump(box); return old; };
      var result = 0;
      for (let i = 0; i < 300; i++) result += make(i);
    """
    assert same_in_both_tiers(script) == sum(range(300))


def test_an_inlined_function_has_the_variables_of_its_own_closure_and_can_be_replaced():
    script = """
      const adder = (n) => (x) => x + n, apply = (f, x) => f(x);
      var result = 0;
      for (let i = 0; i < 300; i++) result += apply(i < 200 ? adder(i) : (x) => -x, 1);
    """
    assert same_in_both_tiers(script) == sum(range(1, 201)) - 100


def test_an_error_in_an_inlined_function_has_its_frame_and_repeats_no_side_effect():
    script = """
      let count = 0;
      const size = (box) => box.size, twice = (box) => size(box) * 2, bump = () => { count++; };
      function f(box) { bump(); return twice(box); }
      for (let i = 0; i < 200; i++) f({ size: i });
      try { f(null); } catch (error) { var result = `${count} ${error.stack.match(/(?<=at )\\w+/g)}`; }
    """
    assert same_in_both_tiers(script) == "201 size,twice,f,test"
