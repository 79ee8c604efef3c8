"""Seeded random programs that make numbers and copy them about, in all the ways that a value's history must follow.

Each number is made by `++made % modulus`, and no control flow depends on one. So a program runs the same instructions
with a small modulus, where most numbers are equal, as with a large one, where each number names its origin.
"""

import random

_PRELUDE = """\
let made = 0;
function spin(count) { let sum = 0; for (let i = 0; i < count; i++) sum += i; return sum; }
const same = (value) => value, second = (first, value = 0) => value, last = (...rest) => rest[rest.length - 1];
function slowly(value) { spin(600); return value; }
function steps(...values) {
  return { [Symbol.iterator]: () => ({ next: () => ({ done: !values.length, value: values.shift() }) }) };
}
function old() { return arguments[1]; }
const later = async (value) => { await null; return value; };
function* both(first, other) { yield first; return yield other; }
class Safe {
  #held;
  constructor(value) { this.#held = value; }
  get held() { return this.#held; }
  set held(value) { this.#held = value; }
}
async function main() {
"""
PLACES = "a", "b", "shared", "box.p", "box.q", "box.inner.r", "list[0]", "list[1]", "list[2]", "safe.held"
# Each is the value of its last `$`.
_COPIES = """
    second.bind(null, $, $)() | new WeakMap().set(box, $).get(box) |
    (await Promise.resolve($).finally(same).catch(same)) |
    (await (async function* (value) { yield value; })($).next()).value | (await Promise.reject($).catch(same)) |
    (await (async (value) => { try { await (async () => { throw value; })(); } catch (error) { return error; } })($)) |
    same($) | second($, $) | last($, $, $) | old($, $) | same.call(null, $) | second.apply(null, [$, $]) |
    same.bind(null)($) | last(...[$, $]) | [$, $][1] | [$, $].pop() | [$, $].at(-1) | [$, $].slice(1)[0] |
    [$].concat([$])[1] | [$, $].reverse()[0] | [$, $].map(same)[1] | [$, $].filter(() => true)[1] |
    [$, $].reduce(second) | [$, ...[$, $]][2] | Array.from([$, $])[1] | [$, $].splice(1, 1)[0] |
    [$, $].toReversed()[0] | Array.of($, $)[1] | ({ k: $, v: $ }).v | ({ ...{ k: $, v: $ } }).v |
    Object.assign({ v: $ }, { k: $, v: $ }).v | Object.values({ k: $, v: $ })[1] |
    Object.entries({ k: $, v: $ })[1][1] | Object.fromEntries([["k", $], ["v", $]]).v | Object.create({ v: $ }).v |
    new Map([[1, $], [2, $]]).get(2) | new Map().set(1, $).set(1, $).get(1) |
    [...new Map([[1, $], [2, $]]).values()][1] | [...new Map([[1, $], [2, $]])][1][1] | [...new Set([$])][0] |
    new Safe($).held | [...both($, $)][1] | both($).next().value | (([, ...rest]) => rest[1])([$, $, $]) |
    (({ k, ...rest }) => rest.v)({ k: $, v: $ }) | ((value) => () => value)($)() | (await $) | (await later($)) |
    (await Promise.resolve($).then(same)) | (await Promise.all([later($), later($)]))[1] |
    (await new Promise(((value) => (resolve) => setTimeout(() => resolve(later(value))))($))) |
    ((value) => { try { throw value; } catch (error) { return error; } })($) | slowly($) | slowly.call(null, $) |
    [$, $].map(slowly)[1] | [...steps($, $)][1] | Array.from(both($, $))[1] | (([, other]) => other)(steps($, $)) |
    new Proxy({ v: $ }, { get: (target, key) => slowly(target[key]) }).v |
    [{ k: 1, v: $ }, { k: 0, v: $ }].sort((x, y) => slowly(x.k - y.k))[0].v | Reflect.apply(slowly, null, [$])
"""
_STATEMENTS = """
    @ = $ | @ = $ | @ = $ | @ = $ | [@, @] = [$, $] | ({ v: @ } = { v: $ }) | table.set(#, $) | @ = table.get(#) |
    list.push($), list.shift() | list.unshift($), list.pop() | list.splice(1, 1, $) | list.reverse() |
    list.fill($, 2) | list = [$, ...list].slice(0, 3) | box.inner = { r: $ } | box.inner = { ...box.inner } |
    Object.assign(box.inner, { r: $ }) | for (const each of [$, $]) @ = each | for (const [, each] of table) @ = each |
    table.forEach((each) => { shared = each; }) | for (let i = 0; i < 3; i++) @ = $ | spin(20) | spin(1500) |
    spin(9000)
"""


def flow_program(seed, modulus):
    chance = random.Random(seed)

    def value(depth):
        if depth and chance.random() < 0.55:
            return fill(chance.choice(_COPIES.split("|")), depth - 1)
        return chance.choice([*PLACES, *[f"(++made % {modulus})"] * 3])

    def fill(form, depth):
        parts = {"$": lambda: value(depth), "@": lambda: chance.choice(PLACES), "#": lambda: chance.choice("12")}
        return "".join(parts[each]() if each in parts else each for each in form.strip())

    first = """\
let a = $, b = $, shared = $, list = [$, $, $];
const box = { p: $, q: $, inner: { r: $ } }, safe = new Safe($), table = new Map([[1, $], [2, $]]);
const peek = () => shared;
""".replace("$", f"++made % {modulus}")
    statements = [fill(chance.choice(_STATEMENTS.split("|")), 2) + ";\n" for _ in range(24)]
    return f"{_PRELUDE}{first}{''.join(statements)}debugger;\n}}\nmain();\n"
