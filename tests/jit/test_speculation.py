"""A speculation that fails costs time, and changes no result."""

import pytest

from tests.generated.running import run_in_glassjs
from tests.jit.engines import Engine, same_in_both_tiers
from tests.jit.surprises import surprise_program


@pytest.mark.parametrize("seed", range(24))
def test_surprising_operands_give_what_the_interpreter_gives(seed):
    script = surprise_program(seed)
    assert run_in_glassjs(script, jit_threshold=5) == run_in_glassjs(script)


@pytest.mark.parametrize(
    ("body", "usual", "change", "unusual", "expected"),
    [
        ("a * b", "2, 3", "", "0, -1", "-0"),
        ("a * b", "2, 3", "", "'4', 2", "8"),
        ("a * b", "2, undefined", "", "0, -1", "-0"),
        ("a + b", "2, undefined", "", "'x', undefined", "xundefined"),
        ("a + b", "undefined, 2", "", "null, 2 ** 53", "9007199254740992"),
        ("a + b", "2, 3", "", "2 ** 53 - 1, 2", "9007199254740992"),
        ("a % b", "7, 3", "", "-6, 3", "-0"),
        ("a & b", "7, 3", "", "true, true", "1"),
        ("a === b", "1, 1", "", "1, true", "false"),
        ("Math.max(a, b)", "0.5, 2", "", "true, 0.5", "1"),
        ("Math.floor(a)", "1.5", "", "-0", "-0"),
        ("Math.floor(a)", "1.5", "Math.floor = () => 'mine'", "1.5", "mine"),
        ("a[b]", "[1, 2], 1", "", "[1, 2], -1", "undefined"),
        ("a[b]", "[1, 2], 1", "", "[1, 2], true", "undefined"),
        ("a[b]", "[1, , 3], 1", "Array.prototype[1] = 'above'", "[1, , 3], 1", "above"),
        ("(a.push(1), a.length)", "[]", "Array.prototype.push = () => 0", "[]", "0"),
        ("a.charCodeAt(0)", "'a'", "String.prototype.charCodeAt = () => 'mine'", "'a'", "mine"),
        ("([a, b] = a, b)", "[1, 2]", "Array.prototype[Symbol.iterator] = function* () { yield* 'xy' }", "[1, 2]", "y"),
        ("([a.x, b] = [b, a], b.x)", "{}, 1", "", "{ set x(v) {}, get x() { return 7; } }, 1", "7"),
        ("(([a, b] = [b, a]), a)", "1, 2", "Array.prototype[Symbol.iterator] = () => 'xy'[Symbol.iterator]()", "", "x"),
        ("(() => { const [] = [a.x]; })(), ([] = [b.x], 1)", "{}, {}", "", "{}, { get x() {} }", "1"),
        ("([a, b] = a, b)", "[1, 2]", "", "[1]", "undefined"),
        ("(a.x = 1, a.x)", "{}", "Object.defineProperty(Object.prototype, 'x', { get: () => 9, set() {} })", "{}", "9"),
        ("a instanceof f", "{}", "Object.defineProperty(f, Symbol.hasInstance, { value: () => 1 })", "{}", "true"),
        ("a instanceof Map", "new Map", "Object.defineProperty(Map, Symbol.hasInstance, { get() {} })", "1", "false"),
        ("a instanceof Map", "new Map", "Object.setPrototypeOf(Map, { [Symbol.hasInstance]: () => 1 })", "1", "true"),
        ("a instanceof f", "{}", "Object.defineProperty(f, Symbol.hasInstance, { get: () => () => 1 })", "{}", "true"),
        ("a instanceof b", "[], Array", "", "[], Array.bind()", "true"),
        ("b in a", "{ x: 1 }, 'x'", "", "{ 0: 1 }, '0'", "true"),
        ("b in a", "{ x: 1 }, 'x'", "", "new Proxy({ x: 1 }, { has: () => false }), 'x'", "false"),
        ("(a[b] = 2, a.x)", "{ x: 1 }, 'x'", "", "Object.freeze({ x: 1 }), 'x'", "1"),
        ("(a[b] = 2, a[0])", "{ x: 1 }, 'x'", "", "{ 0: 1 }, '0'", "2"),
        ("a[b]", "{}, 'x'", "Object.defineProperty(Object.prototype, 'x', { get: () => 9 })", "{}, 'x'", "9"),
        ("a[b]", "{}, 'x'", "", "{ __proto__: [7] }, '0'", "7"),
        ("a[b]", "{}, null", "", "{ 1: 7 }, true", "undefined"),
        ("(a[b] = 2, a.y)", "{}, 'x'", "", "{ __proto__: { set x(v) { this.y = v; } } }, 'x'", "2"),
        ("(a[b] = 2, a[-1])", "{}, 1", "", "{}, -1", "2"),
        ("a.hasOwnProperty(b)", "{}, 'x'", "", "{ 0: 1 }, '0'", "true"),
        ("a.hasOwnProperty(b)", "{}, 'x'", "", "{ get x() {} }, 'x'", "true"),
        ("isNaN.hasOwnProperty.call(a, b)", "{}, 'x'", "", "new Proxy({ x: 1 }, {}), 'x'", "true"),
        ("isNaN.hasOwnProperty.call(a, b)", "{}, 'x'", "", "[], 'length'", "true"),
        ("a.has(b)", "new Set([1]), 1", "", "new Set([1]), true", "false"),
        ("a.get(b)", "new Map, 'x'", "", "new Map([[NaN, 7]]), NaN", "7"),
        ("a.substring(2, b)", "'abcd', 3", "", "'abcd', -1", "ab"),
        ("a.substr(b, 2)", "'abcd', 1", "", "'abcd', -2", "cd"),
        ("a.indexOf('', b)", "'abcd', 1", "", "'abcd', 9", "4"),
        ("a.toUpperCase()", "'a'", "", "'\xdf'", "SS"),
        ("a.replace(b, '')", "'ab', /a/", "RegExp.prototype[Symbol.replace] = () => 'mine'", "'ab', /a/", "mine"),
        ("a.replace(b, '')", "'ab', /a/", "", "'ab', { toString: () => 'b' }", "a"),
        ("Math.max.apply(a, b)", "0, [1]", "", "0, [1, , 2]", "NaN"),
        ("[].slice.call(arguments, a)", "1, 2", "Array.prototype.slice = () => 'mine'", "1, 2", "mine"),
        ("Math.abs(a)", "-1", "Math = { abs: () => 'mine' }", "-1", "mine"),
        ("Math.abs(a)", "-1", "Object.defineProperty(Math, 'abs', { get: () => () => 'mine' })", "-1", "mine"),
        ("Math.abs?.(a)", "-1", "delete Math.abs", "-1", "undefined"),
        ("typeof isNaN", "", "let isNaN = 1", "", "number"),
        ("Math.abs.call(0, a)", "-1", "Math.abs.call = () => 'mine'", "-1", "mine"),
        ("Math.abs.call(0, a)", "-1", "Object.setPrototypeOf(Math.abs, { call: () => 'mine' })", "-1", "mine"),
        ("(a(), Math.abs(b))", "() => 0, -1", "", "() => { Math.abs = () => 'mine'; }, -1", "mine"),
        ("Math.abs(a())", "() => -1", "", "() => (Math.abs = () => 'mine', -2)", "2"),
        ("a ? f(0) : 1", "1", "var old = f; function f(a) { return a ? 'new' : 'newer'; }", "1", "new"),
        ("(b += 1, a ? (() => b++)() + b : b)", "0, 1", "", "1, 1", "5"),
        ("a[b.i]", "[1, 2, 3], { i: 2 }", "", "[1, 2, 3], { i: true }", "undefined"),
        ("a[b.i]", "[1, 2, 3], { i: 2 }", "", "[1, 2, 3], { i: 1.5 }", "undefined"),
        ("a[b.i]", "[1, 2, 3], { i: 2 }", "", "[1, 2, 3], { i: -1 }", "undefined"),
        ("a.replace(b, '')", "'ab', /a/", "RegExp.prototype.exec = () => null", "'ab', /a/", "ab"),
        ("a.replace(b, '')", "'a', /a/g", "RegExp.prototype.__defineGetter__('flags', () => '')", "'aa', /a/g", "a"),
        ("a.size", "new Map", "", "Object.defineProperty(new Map, 'size', { value: 7 })", "7"),
        ("a[b]", "'ab', 2", "", "'ab', -1", "undefined"),
        ("a[b]", "'ab', 2", "", "'ab', 1", "b"),
        ("a[b]", "'ab', 2", "Object.prototype[2] = 'above'", "'ab', 2", "above"),
        (
            "a[b]",
            "'ab', 2",
            "String.prototype.__defineGetter__(2, function () { return this + '!' })",
            "'ab', 2",
            "ab!",
        ),
        ("a[b]", "[1], -1", "", "Object.assign([1], { '-1': 'own' }), -1", "own"),
        ("a[b]", "[1], -1", "Array.prototype[1] = 'above'", "[1, , 3], 1", "above"),
        ("a[b]", "i & 1 ? [1] : 'a', 0", "", "[1, 2], true", "undefined"),
        ("a[b]", "i & 1 ? [1] : 'a', 0", "", "[1, 2], -1", "undefined"),
        ("a[b]", "{}, 'x'", "Object.prototype.x = 'above'", "{}, 'x'", "above"),
        ("a[b]", "{}, 'x'", "Object.prototype[7] = 'above'", "{}, '7'", "above"),
        ("a[b]", "{}, 'x'", "", "{ get x() { return 'own' } }, 'x'", "own"),
        ("b in a", "{}, 'x'", "", "{}, 'valueOf'", "true"),
        ("(a[b] = [], a.length)", "{}, 'x'", "", "{}, '__proto__'", "0"),
        ("(a[b] = 2, a.x)", "{}, 'x'", "", "Object.preventExtensions({}), 'x'", "undefined"),
        ("(a[b] = 2, a[0])", "i & 1 ? [1] : {}, 0", "", "Object.freeze([1]), 0", "1"),
        ("(a[b] = 2, a[0])", "i & 1 ? [1] : {}, 0", "", "[1], -1", "1"),
        (
            "(a[b] = 2, a[0])",
            "i & 1 ? [1] : {}, 0",
            "Array.prototype.__defineSetter__(0, isNaN)",
            "[,], 0",
            "undefined",
        ),
        ("a.length", "i & 1 ? [1] : isNaN", "", "{ get length() { return 7 } }", "7"),
        ("a < b", "...(i & 1 ? 'ab' : [1, 2])", "", "'10', 9", "false"),
        ("typeof a == 'symbol' || typeof a == 'bigint'", "1", "", "Object(1n)", "false"),
        ("a.toString()", "1", "", "true", "true"),
        ("a.toString()", "1", "Number.prototype.toString = () => 'mine'", "1", "mine"),
        ("a.toFixed", "0.5", "", "true", "undefined"),
        ("a.slice(b)", "[1, 2], 1", "", "[1, 2, 3], 1.5", "2,3"),
        ("a.slice(b)", "[1, 2], 1", "Array.prototype[1] = 'above'", "[1, , 3], 1", "above,3"),
        ("a.slice().x", "[1]", "class Mine extends Array { x = 7 }", "new Mine", "7"),
        ("a.slice().x", "[1]", "Array.__defineGetter__(Symbol.species, () => class { x = 7 })", "[]", "7"),
        ("a.x", "{ get x() { return 1 } }", "", "{ set x(v) {} }", "undefined"),
        ("a.x", "{ get x() { return 1 } }", "", "Object.freeze({ x: 2 })", "2"),
        ("a.x", "{ get x() { return 1 } }", "", "{ y: 3, get x() { return this.y } }", "3"),
        ("(a.x = 1, a.y)", "{ __proto__: { set x(v) {} } }", "", "{ __proto__: { set x(v) { this.y = v } } }", "1"),
        ("(a.x = 1, a.x)", "f.p ??= { __proto__: { set x(v) {} } }", "", "{ __proto__: f.p.__proto__, x: 0 }", "1"),
        ("(a.x = 1, a.x)", "f.p ??= { __proto__: { set x(v) {} } }", "delete f.p.__proto__.x", "f.p", "1"),
        ("a instanceof b", "new Map, Set", "", "new Map, Object", "true"),
        ("a instanceof b", "new Map, Set", "", "new Proxy(new Set, {}), Set", "true"),
        ("typeof a == 'function'", "'a'", "", "isNaN", "true"),
        ("typeof a", "1", "", "true", "boolean"),
        ("a.x", "i & 1 ? 'a' : {}", "Number.prototype.x = 7", "1", "7"),
        ("a.x", "i & 1 ? 'a' : {}", "", "{ get x() { return 7 } }", "7"),
        ("a.x", "i & 1 ? 'a' : {}", "", "new Proxy({ x: 7 }, {})", "7"),
        ("a.x", "'a'", "Object.prototype.__defineGetter__('x', function () { return this + '!' })", "'a'", "a!"),
        ("a[b]", "{}, 1", "Object.prototype[-1] = 'above'", "{}, -1", "above"),
        ("a[b]", "{}, ' '", "", "{ 1: 'one' }, '1'", "one"),
        ("Boolean(a)", "1", "", "NaN", "false"),
        ("Array.isArray(a)", "{}", "", "new Proxy([], {})", "true"),
        ("Array.isArray(a)", "{}", "", "Object.freeze([])", "true"),
        ("a.indexOf(b)", "['a'], 'a'", "", "[true, 1], 1", "1"),
        ("a.indexOf(b)", "['a'], 'a'", "Array.prototype[0] = 'a'", "[, 'a'], 'a'", "0"),
        ("a.includes(b)", "[f], f", "", "[,], undefined", "true"),
        ("(a.push(1, b.x), a)", "[], { x: 2 }", "", "[], { get x() { return 3 } }", "1,3"),
        ("Object.hasOwn(a, b)", "{}, 'x'", "", "new Proxy({ x: 1 }, {}), 'x'", "true"),
        ("Object.hasOwn(a, b)", "{}, 'x'", "", "'ab', 'length'", "true"),
        ("a.set(b, 2).get(0)", "new Map, 1", "", "new Map, -0", "2"),
        ("a.add(b).size", "new Set, 1", "", "new Set([1]), true", "2"),
        ("a.codePointAt(b)", "'a', 0", "", "'\\u{1f600}', 0", "128512"),
        ("a.codePointAt(b)", "'a', 0", "", "'a', -1", "undefined"),
        ("a.startsWith('', b)", "'a', 0", "", "'a', 5", "true"),
        ("a.startsWith('a', b)", "'ba', 0", "", "'ba', -1", "false"),
        (
            "({ __proto__: a, m() { return super.m() } }).m()",
            "{ m() {} }",
            "",
            "{ __proto__: { get m() { return () => 7 } } }",
            "7",
        ),
        ("loose", "", "let loose = 'hidden'", "", "hidden"),
    ],
)
@pytest.mark.parametrize("name", ["f", "caller"])
def test_hot_code_notices_a_change(name, body, usual, change, unusual, expected):
    engine = Engine(10)
    engine.eval(f"loose = 1; function f(a, b) {{ return {body}; }} function caller(a, b) {{ return f(a, b); }}")
    engine.eval(f"for (let i = 0; i < 50; i++) {name}(...[{usual}]);")
    assert engine.jit_versions(name)
    engine.eval(change)
    assert engine.eval(f"(value => Object.is(value, -0) ? '-0' : String(value))({name}({unusual}))") == expected


def test_an_array_may_change_its_form_in_the_middle_of_a_loop():
    script = """
      function sum(array, change) {
        let total = 0;
        for (let i = 0; i < 900; i++) { total += array[i]; change(array, i); }
        return total;
      }
      const numbers = () => Array.from({ length: 2000 }, (_, i) => i);
      var result = [(a) => a.shift(), Object.freeze].map((f) => sum(numbers(), (a, i) => i === 800 && f(a))).join();
    """
    assert same_in_both_tiers(script) == "404649,404550"


def test_objects_without_a_prototype_share_their_inline_caches_and_nothing_else():
    engine = Engine(10)
    engine.eval("""
      function f(o) { o.x = 1; return o.y; }
      for (let i = 0; i < 500; i++) f(...[i & 1 ? Object.create(null) : { __proto__: null }]);
    """)
    assert len(engine.jit_versions("f")) == 1
    assert engine.eval("const heir = Object.create(null); f(Object.setPrototypeOf(heir, { y: 2 }))") == 2
    assert engine.eval("const frozen = Object.freeze(Object.create(null)); f(frozen); frozen.x") is None
    assert engine.eval("f(Object.create(null, { y: { get: () => 3 } }))") == 3
    assert engine.eval("f(Object.create(null))") is None


def test_for_in_passes_over_deleted_keys_and_spells_out_indices():
    script = """
      function keys(o, gone) { let all = ""; for (const k in o) { all += typeof k + k; delete o[gone]; } return all; }
      for (let i = 0; i < 100; i++) keys({ a: 1, b: 2 }, "none");
      var result = keys({ a: 1, b: 2, 3: 4, __proto__: { c: 5 } }, "b") + keys(null);
    """
    assert same_in_both_tiers(script) == "string3stringastringc"


def test_arguments_is_made_when_the_interpreter_needs_it():
    script = """
      function f(odd) { if (odd) return Object.keys(arguments).join(); return arguments.length + arguments[1]; }
      for (let i = 0; i < 100; i++) f(false, i);
      var result = f(false, 1) + ":" + f(true, 1, 2);
    """
    assert same_in_both_tiers(script) == "3:0,1,2"


@pytest.mark.parametrize(
    ("parameters", "body", "expected"),
    [
        ("a, b", "return list.apply(this, arguments)", "1,2 1 1,2,3"),
        ("a, b", "a = 7; b = 8; return list.apply(this, arguments)", "7,8 7 7,8,3"),
        ("a, b", "(() => b = 8)(); return [].slice.call(arguments, 1)", "8  8,3"),
        ("a, b", "b = 8; return [arguments[1], arguments[2]]", "8, , 8,3"),
        ("a, b", "return [arguments[0], a++, arguments[0], list.apply(0, arguments)[0]]", "1,1,2,2 1,1,2,2 1,1,2,2"),
        ("a, b", "if (arguments.length > 2) arguments[0] = 9; return a + list.apply(0, arguments)[0]", "2 2 18"),
        ("a, b", "a = 7; if (arguments.length > 2) return Object.values(arguments); return arguments[0]", "7 7 7,2,3"),
        ("a, b", "function a() {} return typeof list.apply(0, arguments)[0]", "function function function"),
        ("a, a", "a = 7; return list.apply(this, arguments)", "1,7 1 1,7,3"),
        ("", "return arguments[1]", "2 undefined 2"),
    ],
)
def test_arguments_aliases_the_parameters_though_it_is_not_made(parameters, body, expected):
    script = f"""
      const list = (...values) => values;
      function f({parameters}) {{ {body}; }}
      for (let i = 0; i < 200; i++) f(...i & 1 ? [1] : [1, 2]);
      var result = `${{f(1, 2)}} ${{f(1)}} ${{f(1, 2, 3)}}`;
    """
    assert same_in_both_tiers(script) == expected


def test_sloppy_code_passes_on_its_arguments_without_an_object():
    engine = Engine(10)
    engine.eval("function f(a) { return a + Math.max.apply(0, arguments) + (arguments[5] ?? 0); }")
    engine.eval("for (let i = 0; i < 50; i++) f(i);")
    assert "Arguments(" not in engine.jit_versions("f")[-1].source
    assert engine.eval("Object.prototype[5] = 10; f(1, 2)") == 13


def test_recompilation_settles_when_the_operands_keep_changing():
    engine = Engine(10)
    script = """
      function f(a, b) { return a.x + b[0] < 3 ? a.x * b.length : a.x | 1; }
      const values = [1, 0.5, "s", null, true, 2 ** 40, [], NaN], lists = [[1], "ab", new Uint8Array(1), { 0: 1 }, []];
      for (let i = 0; i < 20000; i++) f({ x: values[(i >> 7) % 8] }, lists[(i >> 10) % 5]);
    """
    engine.eval(script)
    assert 1 < len(engine.jit_versions("f")) < 12


def test_a_site_that_learns_from_each_failure_is_still_speculated_on():
    engine = Engine(10)
    engine.eval("""
      function f(g) { return g(); }
      for (const g of [() => 1, () => 2, () => 3, () => 4, () => 5]) for (let i = 0; i < 300; i++) f(...[g]);
    """)
    versions = engine.jit_versions("f")
    assert len(versions) > 2
    assert "call_list" not in versions[-1].source
