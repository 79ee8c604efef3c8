"""Deep programs, and a script that runs them on threads: `python -m tests.embedding.deep_inputs KILOBYTES...`.

It prints a line as each starts and ends, so that a crash shows which one it was.
"""

import gc
import sys
import threading

import glassjs

ENDLESS = {
    "call": "(function f() { return f() + 1 })()",
    "getter": "({ get x() { return this.x } }).x",
    "proxy": "const p = new Proxy({}, { get: () => p.x }); p.x",
    "sort": "function f() { [2, 1].sort(f) } f()",
    "typed sort": "function f() { new Int8Array(2).sort(f) } f()",
    "replace": "function f() { return 'a'.replace(/a/g, f) } f()",
    "toJSON": "function f() { return JSON.stringify({ toJSON: f }) } f()",
    "generator": "function* g() { [...g()] } [...g()]",
    "spread": "function f(...a) { return Reflect.construct(f, [1, 2, 3, 4, 5, 6]) } f()",
    "inspect": "const o = { [Symbol.for('nodejs.util.inspect.custom')]: () => console.log(o) }; console.log(o)",
    "clone": "structuredClone((function f() { return { get a() { return f() } } })())",
    "cyclic flat": "const a = []; a[0] = a; a.flat(Infinity)",
    "compiling at the bottom": "function f() { try { [2, 1].sort(f) } catch (e) { if (!globalThis.done++)"
    " eval('() => a' + '.b()'.repeat(2400)); throw e } } globalThis.done = 0; f()",
}

_NEST = "let a = []; for (let i = 0; i < 3000; i++) a = [a];"
_CHAIN = "const a = { b() { return this }, c: 1 };"

# Each gives 1, on any stack.
WITHIN_LIMITS = {
    "calls": "const f = (n) => n && 1 + f(n - 1); f(11000) / 11000",
    "chain": _CHAIN + "a" + ".b()" * 2400 + ".c",
    "lazy chain": _CHAIN + "(() => a" + ".b()" * 2400 + ".c)()",
    "brackets": "[" * 990 + "1" + "]" * 990 + ".length",
    "functions": "(" + "x => " * 900 + "1).length",
    "pattern": "var " + "[" * 400 + "z = 1" + "] = []" * 400 + "; z",
    "else if": "let n = 0; function f(x) { "
    + "".join(f"if (x == {i}) n = {i}; else " for i in range(900))
    + ";} f(1); n",
    "regexp": "+RegExp('('.repeat(900) + 'a' + ')'.repeat(900)).test('a')",
    "backtracker": "+RegExp('(?:b|('.repeat(450) + 'a' + '))'.repeat(450) + '(?<=\\\\1)').test('a')",
    "JSON": _NEST + "+(JSON.stringify(JSON.parse(JSON.stringify(a), (k, v) => v)).length == 6002)",
    "JSON scanner": "JSON.parse('['.repeat(255) + '\"\\\\ud800\"' + ']'.repeat(255)).length",
    "clone": _NEST + "structuredClone(a).length",
    "flat": _NEST + "[a, 1].flat(Infinity)[0]",
    "proxies": "let p = { x: 1 }; for (let i = 0; i < 3000; i++) p = new Proxy(p, {}); p.x",
    "prototypes": "let o = { x: 1 }; for (let i = 0; i < 1500; i++) o = { __proto__: o }; o.y = 2; o['x' + '']",
    "exotic prototypes": "let o = [1]; for (let i = 0; i < 1200; i++) o = Object.setPrototypeOf([], o); o[0]",
    "bound": "let f = Object; for (let i = 0; i < 1500; i++) f = f.bind(); +(new f() instanceof f)",
    "join": _NEST + "`${a}`.length + 1",
    "helpers": "let each = [1].values(); for (let i = 0; i < 1000; i++) each = each.map((x) => x); each.next().value",
    "freeing": "let a; for (let i = 0; i < 2e4; i++) a = i & 1 ? { a } : ((b) => () => b)(a); a = 1",
}


def ending(source, is_translated):
    ctx = glassjs.Context(translate=is_translated, console=lambda *_: None)
    if is_translated:
        ctx._sandbox.agent.jit_threshold = 0
    try:
        return ctx.eval(f"{{ {source} }}")
    except glassjs.JSError as error:
        return error.name


def sweep(kilobytes):
    for is_translated in False, True:
        for expected, programs in ("RangeError", ENDLESS), (1, WITHIN_LIMITS):
            for name, source in programs.items():
                print(kilobytes, name, is_translated, end=": ", flush=True)
                found = ending(source, is_translated)
                print("ok" if found == expected else found, flush=True)
    gc.collect()


if __name__ == "__main__":
    for size in map(int, sys.argv[1:]):
        threading.stack_size(size * 1024)
        thread = threading.Thread(target=sweep, args=[size])
        thread.start()
        thread.join()
    print("limit", sys.getrecursionlimit())
