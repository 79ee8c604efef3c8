"""The built-ins that the JIT inlines. If one were not, only the speed would tell."""

import pytest

from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.vm.jit.rules.inlined_builtins import INLINED
from glassjs.vm.jit.type_feedback import SELF_HOSTED
from tests.jit.engines import Engine

CALLS = {
    **{
        ("Math", name): f"Math.{name}(i + 1.5)"
        for name in ["sqrt", "sin", "cos", "exp", "log", "floor", "ceil", "trunc", "abs"]
    },
    **{("Math", name): f"Math.{name}(i, 7)" for name in ("max", "min", "imul")},
    ("String", "fromCharCode"): "String.fromCharCode(i)",
    ("String.prototype", "charAt"): "'abc'.charAt(i & 1)",
    ("String.prototype", "charCodeAt"): "'abc'.charCodeAt(i & 1)",
    ("Array.prototype", "push"): "[i].push(i)",
    ("Array.prototype", "pop"): "[i].pop()",
    ("Function.prototype", "call"): "g.call(null, i)",
    ("Function.prototype", "apply"): "g.apply(null, arguments)",
    (SELF_HOSTED, "defineElement"): "[i, i].map(g)[1]",
}


def count_calls(function):
    calls = []

    def counting(behaviour):
        return behaviour and (lambda *arguments: calls.append(arguments) or behaviour(*arguments))

    function.call, function.delegate = counting(function.call), counting(function.delegate)
    return calls


@pytest.mark.parametrize(("owner", "name"), [key[:2] for key in INLINED])
def test_hot_code_no_longer_calls_the_built_in(owner, name):
    engine = Engine(40)
    engine.eval(f"'use strict'; function g(x) {{ return x }} function f(i) {{ return {CALLS[owner, name]} }}")
    expected, realm = engine.eval("f(3)"), engine.realm
    calls = count_calls(SELF_HOSTED_INTRINSICS[name].of(realm) if owner == SELF_HOSTED else realm.builtin(owner, name))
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
