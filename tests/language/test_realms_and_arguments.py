"""Where Node departs from the specification, or cannot run the script: the expected values are the specification's."""

import pytest

from glassjs.host.test262 import install_test262
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from tests.jit.engines import Engine

REALM_OF = """
const other = $262.createRealm().global;
function realmOf(action) {
  const seen = new Set();
  for (let i = 0; i < 60; i++) {
    try { action() } catch (e) { seen.add(`${e instanceof other.Error ? "other" : "own"} ${e.name}`) }
  }
  return [...seen].join();
}
"""


def two_realms(threshold):
    engine = Engine(threshold)
    with engine.agent:
        install_test262(engine.realm)
    engine.eval(REALM_OF)
    return engine


@pytest.mark.parametrize("threshold", [None, 0, 3])
@pytest.mark.parametrize(
    ("theirs", "action", "expected"),
    [
        ("class extends Object { constructor() { return 1 } }", "new f()", "own TypeError"),
        ("class extends Object { constructor() {} }", "new f()", "own ReferenceError"),
        ("class extends Object { constructor() {} }", "Reflect.construct(f, [])", "own ReferenceError"),
        ("class extends Object { constructor() {} }", "new (class extends f {})", "own ReferenceError"),
        ("class extends Object { constructor() { this.x } }", "new f()", "other ReferenceError"),
        ("(C) => new C()", "f(class extends Object { constructor() { return 1 } })", "other TypeError"),
        ("class {}", "f()", "other TypeError"),
        ("(x) => x.y", "f(null)", "other TypeError"),
        ("(x) => { for (let i = 0; i < 50; i++) if (i > 48) x.y }", "f(null)", "other TypeError"),
        ("(g) => g()", "f(() => null.x)", "own TypeError"),
        ("(g) => g(null)", "f(Object.keys)", "own TypeError"),
        ("Object.keys", "f(null)", "other TypeError"),
        ("Array.prototype.sort", "f.call([1, 2], () => null.x)", "own TypeError"),
    ],
)
def test_an_error_belongs_to_the_realm_of_the_running_function(threshold, theirs, action, expected):
    assert two_realms(threshold).eval(f"const f = other.eval(`({theirs})`); realmOf(() => {action})") == expected


def test_the_names_of_parameters_do_not_decide_the_realm():
    engine = two_realms(None)

    def fail(fn):
        raise type_error("no")

    def behaviour(callee, this, given):
        fail(given)

    engine.realm.global_object.set("f", NativeFunction(engine.agent.realms[1], behaviour))
    assert engine.eval("realmOf(() => f(Object.keys))") == "other TypeError"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("(function () { BODY })()", "object function object"),
        ("(function (x) { BODY })()", "object function object"),
        ("(function (...x) { BODY })()", "object function object"),
        ("(function (x = 1) { BODY })()", "object function object"),
        ("(function () { var arguments; BODY })()", "object function object"),
        ("(function (arguments) { BODY })(1)", "number function number"),
        ("(function () { function arguments() {} arguments = 1; BODY })()", "number function function"),
        ("(() => { BODY })()", "undefined function function"),
        ("(function () { eval(`BODY`) })()", "object function function"),
    ],
)
def test_a_block_function_does_not_replace_the_arguments_object(source, expected):
    note = "seen.push(typeof arguments);"
    body = f"{note} {{ {note} function arguments() {{}} }} {note}"
    assert Engine(None).eval(f"var seen = []; {source.replace('BODY', body)}; seen.join(' ')") == expected
