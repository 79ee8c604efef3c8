"""Seeded programs that keep changing prototypes and arrays under the caches and storage forms of the object model."""

import json
import random

_PROPERTY_PRELUDE = """\
const out = [];
class Base { a() {} }
const objects = [{}, {a: 1}, Object.create(null), new Base(), Base.prototype, [1], function () {}, new Error("x")];
for (let i = 0; i < 6; i++) objects.push(Object.create(objects[i]), Object.create(objects[i]));
const read = {a: (o) => o.a, b: (o) => o.b, length: (o) => o.length, 0: (o) => o[0]};
const write = {
  a(o, v) { "use strict"; o.a = v; }, b(o, v) { o.b = v; }, length(o, v) { o.length = v % 3; }, 0(o, v) { o[0] = v; },
};
function attempt(action) {
  try { const result = action(); out.push(result === Object(result) ? "o" : String(result)); }
  catch (error) { out.push(error.name); }
}
"""
_LAYOUT_PRELUDE = """\
const out = [];
function Pair(v) { this.a = v; this.b = v + 1; }
function Varied(v) { if (v % 3) this.b = v; this.a = v; if (v % 2) { this.c = v; this.d = v; this.$ = v; } }
class Fields { a = 1; c; constructor(v) { this.b = v; } get d() { return this.a; } }
class Derived extends Pair { $ = 2; }
const protos = [Pair.prototype, Varied.prototype, Fields.prototype, Derived.prototype, Object.prototype];
const make = [
  (v) => new Pair(v), (v) => new Varied(v), (v) => new Fields(v), (v) => new Derived(v), (v) => ({a: v, b: 2}),
  (v) => ({b: v, a: 2, c: 3}), (v) => ({a: v, ["c"]: 1}), (v) => Object.create(Pair.prototype),
];
const objects = make.map((maker) => maker(1));
const read = {a: (o) => o.a, b: (o) => o.b, c: (o) => o.c, d: (o) => o.d, $: (o) => o.$};
const write = {
  a(o, v) { "use strict"; o.a = v; return o.a; }, b(o, v) { o.b = v; return o.b; },
  c(o, v) { "use strict"; o.c = v; return o.c; }, d(o, v) { o.d = v; return o.d; }, $(o, v) { o.$ = v; return o.$; },
};
function repeat(action) { return [action(), action(), action(), action(), action()].join(); }
function attempt(action) {
  try { const result = action(); out.push(result === Object(result) ? "o" : String(result)); }
  catch (error) { out.push(error.name); }
}
"""
_ARRAY_PRELUDE = """\
const out = [];
let a = Array.from({length: SIZE}, (_, i) => i);
function attempt(action) {
  try { const result = action(); out.push(result === a ? "a" : String(result), a.length, a[0], a[a.length - 1]); }
  catch (error) { out.push(error.name); }
}
"""


def property_program(seed):
    chance = random.Random(seed)

    def action(step):
        target, other = (f"objects[{chance.randrange(20)}]" for _ in range(2))
        key = chance.choice(['"a"', '"a"', '"b"', '"length"', "0"])
        flags = ", ".join(
            f"{flag}: {chance.choice(['true'] * 4 + ['false'])}" for flag in ("configurable", "enumerable")
        )
        accessor = f"get() {{ return {step}; }}" + chance.choice(["", ", set(v) { out.push('set' + v); }"])
        data = f"value: {step % 3}, writable: {chance.choice(['true', 'false'])}"
        common = [
            f"read[{key}]({target})",
            f"objects.map(read[{key}]).map((v) => typeof v == 'number' ? v : '-').join()",
        ]
        common += [f"write[{key}]({target}, {step})"] * 2
        rare = [
            f"delete {target}[{key}]",
            f"Reflect.defineProperty({target}, {key}, {{{chance.choice([accessor, data])}, {flags}}})",
            f"Reflect.setPrototypeOf({target}, {chance.choice([other, other, 'null', 'new Proxy(objects[2], {})'])})"
            if target != "objects[2]"
            else "0",
            f"Object.keys({target}).join()",
            f"Reflect.set({target}, {key}, {step % 3}, {other})",
        ]
        return chance.choice(3 * common + 2 * rare + [f"Object.preventExtensions({target})"] * (step % 7 == 0))

    return _PROPERTY_PRELUDE + _attempts(action, 150)


def layout_program(seed):
    """Constructors and literals make objects in fast mode, and the same few sites then meet them in every state."""
    chance = random.Random(seed)

    def action(step):
        target, proto = f"objects[{chance.randrange(8)}]", f"protos[{chance.choice([0, 0, 1, 1, 2, 3, 4])}]"
        key, maker = json.dumps(chance.choice("aabbccd$")), chance.randrange(8)
        accessor = f"get() {{ return {step}; }}" + chance.choice(["", ", set(v) { out.push('set' + v); }"])
        data = f"value: {step}, writable: {chance.choice(['true', 'false'])}"
        descriptor = f"{{{chance.choice([accessor, data])}, configurable: true}}"
        common = [
            f"{target} = make[{maker}]({step})",
            f"repeat(() => read[{key}](make[{maker}]({step})))",
            f"repeat(() => read[{key}]({target}))",
            f"repeat(() => write[{key}]({target}, {step}))",
            f"repeat(() => write[{key}](make[{maker}](0), {step}))",
            f"objects.map(read[{key}]).join()",
        ]
        rare = [
            f"{proto}[{key}] = {step}",
            f"write[{key}]({proto}, {step})",
            f"delete {chance.choice([target, proto])}[{key}]",
            f"Reflect.defineProperty({chance.choice([target, proto, proto])}, {key}, {descriptor})",
            f"Reflect.setPrototypeOf({chance.choice([target, 'protos[0]'])}, {chance.choice([proto, target, 'null'])})",
            f"Object.{chance.choice(['freeze', 'seal', 'preventExtensions', 'create'])}({target})",
            f"JSON.stringify({target})",
            f"{target} instanceof Pair",
        ]
        return chance.choice(4 * common + rare)

    last = "attempt(() => JSON.stringify(objects));\n"
    return _LAYOUT_PRELUDE + _attempts(action, 150).replace("console.log", last + "console.log")


def array_program(seed):
    """Odd seeds use a long array as a queue; even ones move a short one in and out of the sparse form."""
    chance = random.Random(seed)
    is_queue = seed % 2

    def action(step):
        index = chance.choice([0, 1, 5, 1100, 1300] if is_queue else [0, 1, 5, 5, 40, 4300])
        common = [f"a.push({step})", f"a[{index}]", f"a[a.length] = {step}", f"{index} in a", f"a[{index}] = {step}"]
        rare = ["a.pop()", f"delete a[{index}]", f"a.length = {index}", "Object.keys(a).length", "a.slice(-3).join()"]
        if is_queue:
            common += 3 * ["a.shift()"]
            rare += [
                f"a.unshift({step})",
                f"a.indexOf({index})",
                "a.splice(1, 2).length",
                "[...a].length",
                "a.reverse()",
            ]
            rare += ["{ let n = 0; for (const item of a) if (a.shift(), ++n > 700) break; return n; }"]
        else:
            rare += [f"Object.defineProperty(a, {index}, {{configurable: {chance.choice(['true', 'false'])}}})"]
        return chance.choice(2 * common + rare)

    return _ARRAY_PRELUDE.replace("SIZE", "1500" if is_queue else "3") + _attempts(action, 60)


def _attempts(action, count):
    return "".join(f"attempt(() => {action(step)});\n" for step in range(count)) + 'console.log(out.join(" "));\n'
