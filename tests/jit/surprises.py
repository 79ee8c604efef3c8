"""Seeded programs that teach a function to expect some kinds of value, and then give it all the others."""

import random

_PRELUDE = """\
const show = (v, index) => index >= 0 && Array.isArray(v) ? `[${v.length}]` // it may hold itself
  : Object.is(v, -0) ? "-0" : typeof v === "string" ? `"${v.length}${v.slice(-20)}"`
  : Array.isArray(v) ? `[${v.length}:${v.slice(0, 12).map(show)}]` : ArrayBuffer.isView(v) ? `<${[...v].map(show)}>`
  : v && typeof v === "object" ? `{${Object.keys(v)}}` : typeof v === "bigint" ? `${v}n` : String(v);
const effects = [];
class Point { #p = 1; y = 2; constructor(x) { this.x = x; } get g() { return this.#p++; } m(v) { return v; } }
function Pair(a, b) { this.x = a; this.y = b; if (b === 7) return [a]; }
class Plain { y = 2; #p = 0; constructor(x) { this.x = x * 2; this.#p = new.target === Plain; } }
class Child extends Plain { constructor(x, c) { super(x); this.z = c.x; } }
const queue = () => { const q = Array.from({ length: 1100 }, (_, i) => i); q.shift(); return q; };
const pools = {
  natural: () => [1, 2, 3, 0, 2, 1], integer: () => [-3, 0, 7, -1, 100, 2], float: () => [0.5, 2.25, -1.5, 7.125],
  wide: () => [2147483647, -2147483648, 4294967295, 3e9, 65536], huge: () => [2 ** 53 - 1, -(2 ** 53 - 1), 2 ** 52],
  mixed: () => [1, 0.5, 2, -0, 1.5 + 0.5, NaN], bool: () => [true, false], text: () => ["abc", "", "10", "length", "x"],
  rope: () => ["ab".repeat(200) + "c".repeat(200), "abc"], array: () => [[1, 2, 3, 4], [0.5, 6, 7, 8, 9]],
  holey: () => [[1, , 3], new Array(4), []], bytes: () => [new Uint8Array(4)], ints: () => [Int32Array.of(1, -2, 3, 4)],
  doubles: () => [Float64Array.of(0.5, 2, 3, 4)], shorts: () => [new Int16Array(4), new Uint8ClampedArray(4)],
  object: () => [{ x: 1, y: 2.5, m(v) { return v; } }, { x: 4, y: 1, 1: 5, m: (v) => [v] }],
  instance: () => [new Point(1), new Point(0.5)], nullish: () => [null, undefined, { x: 1 }],
};
const odd = () => [
  Infinity, -Infinity, 1e300, 2 ** 32, 2n, Symbol.iterator, show, Object.freeze([1, 2]), queue(), Object.create(null),
  Object.freeze({ x: 1 }), Object.assign([1], { push: (v) => effects.push("push") }), new String("ab"),
  { valueOf() { effects.push("valueOf"); return 1; } }, { get x() { effects.push("get"); return 3; } },
  new Proxy({ x: 2 }, { get(target, key) { effects.push(String(key)); return target[key]; } }),
];
const anything = () => [...Object.values(pools).flatMap((pool) => pool()), ...odd()];
const table = new Map([[1, "one"], [true, "yes"], [NaN, "none"], ["10", 2], [0, 3], ["abc", 4], [show, 5]]);
const entries = { 1: "one", 10: "ten", abc: 3, true: 4, "-1": 5, __proto__: { x: 6 } }, own = {}.hasOwnProperty;
let seed = 1, shared = 1;
const pick = (values) => values[(seed = (seed * 48271) % 2147483647) % values.length];
function attempt(f, ...values) {
  let outcome;
  try { outcome = show(f(...values)); } catch (error) { outcome = String(error.stack).split("\\n", 3).join(); }
  console.log(`${outcome} ${values.map((v) => (v?.length > 12 ? "" : show(v)))} ${show(shared)} ${effects.splice(0)}`);
}
function exercise(f, ...names) {
  for (let i = 0; i < 8; i++) attempt(f, ...names.map((name) => pick(pools[name]())));
  const others = anything();
  for (let i = 0; i < 50; i++) attempt(f, ...names.map((name) => pick(pick([pools[name](), pools[name](), others]))));
}
"""
_NUMBERS = "natural", "natural", "integer", "float", "wide", "huge", "mixed", "bool"
_SUBJECTS = {
    "number": _NUMBERS,
    "text": ("text", "rope"),
    "list": ("array", "array", "holey", "bytes", "ints", "doubles", "shorts"),
    "object": ("object", "instance", "nullish"),
}
_LEAVES = "a", "a", "a", "b", "b", "b", "v", "v", "shared", "0", "1", "2", "-1", "31", "255", "0.5", "4294967295"
_OPERATORS = "+ + - - * * / % & | ^ << >> >>> < <= > >= == != === !== && || ??"
_CALLS = (
    "-({0})", "~({0})", "+({0})", "!({0})", "({0}) ** 2", "Math.floor({0})", "Math.floor(({0}) / 2)", "Math.ceil({0})",
    "Math.trunc({0})", "Math.round({0})", "Math.abs({0})", "Math.sqrt({0})", "Math.max({0}, {1})", "Math.min({0}, {1})",
    "Math.imul({0}, {1})", "({0}) ? {1} : v", "typeof ({0}) === 'number'", "({0}) / 3 | 0", "v++", "--v", "(v = {0})",
    "({0}) == null", "({0}) >>> 0", "({0}) | 0", "same({0})", "Boolean({0})",
    "isNaN({0})", "isFinite({0})", "Number.isInteger({0})", "Number.isNaN({0})", "Number.isFinite({0})", "String({0})",
    "Array.isArray(c)", "Math.pow({0}, 2)", "parseInt({0})", "c.y < ({0})", "`${{{0}}}`",
)  # fmt: skip
_USES = {
    "number": ("c", "c * c"),
    "text": (
        "c.length", "c[{0}]", "c.charCodeAt({0})", "c.charAt({0})", "c + ({0})", "`${{c}}-${{{0}}}`", "c < 'b'",
        "c == {0}", "String.fromCharCode({0})", "c.slice({0})", "c.substring({0}, {1})", "c.indexOf('b')",
        "c + ':' + c", "c + c + ({0})", "c.includes(c)", "'abc'.startsWith(c)", "c.endsWith('c')", "'abc'.indexOf(c)",
        "c.slice(a, b)", "c.substring(a, b)", "c.substring(a)", "c.substr(a, b)", "c.substr(a)", "c.indexOf(c, a)",
        "'abcabc'.indexOf(c, a)", "c.toUpperCase()", "(c + '\\xc9').toLowerCase()", "c.trim()", "c.replace(/b/g, a)",
        "'a10x'.split(c)", "c.match(/b|0/)", "table.get(c)", "table.has(a)", "table.get(b)", "entries[c]", "entries[a]",
        "c in entries", "a in entries", "entries.hasOwnProperty(c)", "({{ x: 1 }})[c] = a", "(entries[c] = {0})",
        "c.codePointAt(a)", "c.startsWith('b', a)", "c.trimEnd()", "['x', 1, , 'abc'].indexOf(c)", "({{}})[c]",
        "Object.hasOwn(entries, c)", "new Set([1]).add(c).size", "(a & 1 ? c : [1, 2])[b]",
    ),
    "list": (
        "c.length", "c[a]", "c[a]", "c[({0}) & 3]", "c[{0}]", "(c[a] = {0})", "(c[({0}) & 3] = {1})", "c[a]++",
        "(c[c.length] = {0})", "c.push({0})", "c.pop()", "a in c", "([v] = c, v)", "([v, b] = [b, c[0]], v)",
        "same.apply(b, c)", "c.slice(a, b)", "c.concat(c)", "c['length']", "c[a - 2]", "own.call(c, a)", "c.join('')",
        "c.at({0})", "[a, ...c]", "same(...c)", "[].map.call(c, same)", "[1].some(a ? same : c)",
        "c.map((x, i) => x * 2 + i)", "c.filter((x) => x > shared)", "c.reduce((sum, x) => sum + x, {0})",
        "c.some((x, i, all) => all[i + 1] === x + 1)", "c.every((x) => x)", "c.find((x) => x & 1 ? 0 : x)",
        "c.findIndex((x) => x > 2)", "c.map((x) => (shared = x))", "c.push(a, {0})", "c.includes(same)",
        "((a & 1 ? c : entries)[b] = {0})", "(a & 1 ? c : same).length",
    ),
    "object": (
        "c.x", "c.y", "c?.x", "c.g", "(c.x = {0})", "(c.z = {0})", "c.x++", "c.m({0})", "c[a]", "c['x']", "c.missing",
        "c instanceof Point", "c == null", "new Point({0}).x", "c.m.call(c, {0})", "({{ x: v }} = c, v)", "'x' in c",
        "typeof c", "c == same(c)", "c === same(c)", "new Pair({0}, {1}).y", "new Plain({0}).x",
        "own.call(c, 'x')", "own.call(c, a)", "c[b ? 'x' : 'z']", "c[b ? 'g' : 'm']", "(c[b ? 'x' : 'z'] = {0})",
        "(c[a] = {0})", "a in c", "Object(c)", "table.has(c)", "table.get.call(b ? table : c, a)", "'ab'.split(c)",
        "new Child({0}, c).z", "new (a ? Pair : c)(a, b)",
    ),
}  # fmt: skip
_STATEMENTS = (
    "v = {0};",
    "shared = {0};",
    "if ({0}) v = {1}; else if ({2}) return v;",
    "for (let i = 0; i < 3; i++) {{ v += {0}; if ({1}) continue; v = {2}; }}",
    "for (let i = 2; i >= 0; i--) {{ v ^= {0}; if ({1} && {2}) break; }}",
    "out: for (const x of [a, b]) for (let i = 0; i < 2; i++) {{ if ({0}) continue out; if ({1}) break out; v = x; }}",
    "try {{ v = {0}; }} catch (error) {{ effects.push(error.message); }} finally {{ b = {1}; }}",
    "switch ({0}) {{ case 0: case 1: v = {1}; case 2: v++; break; case 'abc': return v; default: b = {2}; }}",
    "switch ({0}) {{ case 0: case 1: case 'x': v = {1}; break; case 31: v--; case '': b++; case 7: return b; }}",
    "switch (c) {{ case 'x': v++; case '': case 3: case '10': b = {0}; break; case 1: case 0: case 'abc': v = 2; }}",
    "for (const x of (function* () {{ for (let i = 0; i < 2; i++) yield i * a; }})()) v += x;",
    "try {{ if ({0}) throw {1}; v = same({2}); }} catch (error) {{ v = typeof error === 'object' ? 1 : error; }}",
    "{{ const g = (function* (w) {{ for (;;) w = (yield {0}) + w; }})(a); g.next(); v = g.next(b).value; }}",
    "[c.x, v, c[0]] = [{0}, , {1}]; [a, c.y, b] = [b, {2}, a];",
    "for (let i = 0; i < 3; i++) {{ v = c[i]; b = c.length; }}",
    "[v = {0}, b] = [{1}, {2}];",
    "v = (function (p, q) {{ if ({0}) q = {1}; return [arguments[a], same.apply(p, arguments), q]; }})(a, b);",
    "v = (function () {{ return [].slice.call(arguments, a, 2); }})({0}, 1, 2);",
    "v = (function () {{ return arguments.length + arguments[0] + same.apply(this, arguments); }})({0}, 1);",
)
_HELPERS = (
    "return {0};",
    "if ({0}) return {1}; v = {2}; return v;",
    "const unused = {0}, later = {1}; return b ? later : this === undefined;",
    "if ({0}) shared = {1}; else return {2};",
    "const before = shared; shared = {0}; return before;",
    "const made = {{ x: {0} }}, before = made.x; made.x = {1}; made.y = {2}; shared = made; return before;",
    "const made = new Pair(a, b); shared = made; made.x = {0}; return {1};",
    "return same({0}) || same(a) && {1};",
)
_HELPER_CALLS = (
    "v = small(a, b, c, v);",
    "v = shared + small({0}, b, c) + shared;",
    "v = (a & 1 ? small : same)({0}, b, c, v);",
    "if (small(a, {0}, c, 1, c.x)) v = 2;",
    "for (let i = 0; i < 2; i++) v = small(i, 1, c, v);",
    "try {{ small(b, a, c, {0}); }} catch (error) {{ effects.push(error.stack.split('\\n', 3)); }}",
)


def surprise_program(seed, functions=8):
    chance = random.Random(seed)
    return _PRELUDE + "function same(value) { return value; }\n" + "".join(_exercise(chance) for _ in range(functions))


def _exercise(chance):
    subject = chance.choice(list(_SUBJECTS))

    def expression(depth):
        if depth == 0:
            return chance.choice(_LEAVES)
        operator = f"({{0}}) {chance.choice(_OPERATORS.split())} ({{1}})"
        form = chance.choice((operator, operator, chance.choice(_CALLS), chance.choice(_USES[subject])))
        return f"({form.format(expression(depth - 1), expression(chance.randrange(depth)))})"

    # A small function, which the JIT inlines.
    helper = chance.choice(_HELPERS).format(*(expression(chance.randrange(1, 3)) for _ in range(3)))
    statements = [
        chance.choice(_STATEMENTS).format(*(expression(chance.randrange(1, 3)) for _ in range(3)))
        for _ in range(chance.randrange(3))
    ]
    pools = chance.choice(_NUMBERS), chance.choice(_NUMBERS), chance.choice(_SUBJECTS[subject])
    strictness = chance.choice(("", '"use strict";'))
    statements.insert(chance.randrange(len(statements) + 1), chance.choice(_HELPER_CALLS).format(expression(1)))
    body = "\n".join((f"{strictness} let v = a;", *statements, f"return [{expression(chance.randrange(1, 4))}, v];"))
    declaration = f"function small(a, b, c, v) {{ {strictness} {helper} }}"
    return f"{{ {declaration} shared = 1; exercise(function (a, b, c) {{ {body} }}, ...{list(pools)}); }}\n"
