"""Programs that would run or grow without end."""

import glassjs

ENDLESS = {
    "loop": "for (;;);",
    "catch": "for (;;) try { for (;;); } catch { console.log('caught') }",
    "finally": "function f() { try { for (;;); } finally { console.log('finally'); f() } } f()",
    "iterator's return": "for (const x of { [Symbol.iterator]: () => ({ next: () => ({}), return: console.log }) });",
    "using": "{ using x = { [Symbol.dispose]: console.log }; for (;;); }",
    "recursion": "const f = (n) => n ? f(n - 1) + f(n - 1) : 1; f(90)",
    "caught overflow": "function f() { try { f() } catch { f() } } f()",
    "promise loop": "const f = () => Promise.resolve().then(f); f()",
    "promise executor": "new Promise(() => { for (;;); }).catch(console.log)",
    "await loop": "(async () => { for (;;) await 0 })().catch(console.log)",
    "thenable": "Promise.resolve({ then(resolve) { resolve(this) } })",
    "microtasks": "const f = () => queueMicrotask(f); f()",
    "generator": "Math.max(...(function* () { for (;;); })())",
    "native iterator": "Iterator.from({ next: Object }).forEach(Object)",
    "proxy chain": "const p = new Proxy({}, { getPrototypeOf: () => p }); p instanceof Array",
    "regular expression": "/(a+)+$/.test('a'.repeat(60) + 'b')",
    "quadratic regular expression": "' '.repeat(3e6).replace(/ +x/g, '')",
    "back reference": r"/^(a*)*\1b/.test('a'.repeat(99))",
    "sort": "const a = Array.from({ length: 1e4 }, Math.random); for (;;) a.toSorted()",
    "comparator": "[2, 1].sort(() => { for (;;); })",
    "typed sort": "const a = new Float64Array(3e6); for (;;) a.sort()",
    "BigInt power": "for (;;) 7n ** 5000000n",
    "BigInt text": "for (;;) `${1n << 16000000n}`",
    "repeat": "for (;;) 'ab'.repeat(5e6)",
    "sparse array": "const a = []; a[4e9] = 1; a.findIndex(Boolean)",
    "array-like": "Array.prototype.includes.call(new Proxy({ length: 2 ** 53 - 1 }, {}), 1)",
    "slow instructions": "const a = 'x'.repeat(1e7), b = 'x'.repeat(1e7); for (let i = 0; ; i++) if (i > 1e5) a === b",
    "slow calls": "const s = 'é'.repeat(5e6); for (let i = 0; ; i++) if (i > 1e5) s.toUpperCase()",
    "shared JSON": "let a = []; for (let i = 0; i < 60; i++) a = [a, a]; a.flat(Infinity)",
    "long source": "for (;;) eval('x = 1 + 1;'.repeat(1e6))",
    "error's getter": "throw { get message() { for (;;); } }",
    "stack's getter": "Error.prepareStackTrace = () => { for (;;); }; null.x",
    "unhandled rejection": "const e = new Error; Object.defineProperty(e, 'stack', { get() { for (;;); } });"
    "void Promise.reject(e)",
}

GROWING = {
    "repeat": "'x'.repeat(5e8).indexOf('y')",
    "padding": "''.padEnd(5e8).indexOf('y')",
    "rope": "let s = 'x'; for (let i = 0; i < 28; i++) s += s; s",
    "buffer": "new ArrayBuffer(2e9)",
    "filled array": "Array(3e7).fill(0)",
    "join": "Array(1e5).fill('x'.repeat(5000)).join()",
    "split": "'ab,'.repeat(3e6).split(',')",
    "objects": "const a = []; for (;;) a.push({})",
    "numbers": "(() => { const a = []; for (let i = 0; ; i++) a.push(i + 0.5) })()",
    "list": "(() => { for (let list = null; ; ) list = { list } })()",
    "closures": "let f; for (;;) { const g = f; f = () => g }",
    "Map": "const m = new Map(); for (let i = 0; ; i++) m.set(i, i)",
    "WeakMap": "const m = new WeakMap(); for (let key = Math; ; ) m.set(key, key = {})",
    "strings": "const a = []; for (let i = 0; ; i++) a.push(`${i}`.padEnd(30000))",
    "appending": "let s = ''; for (let i = 0; ; i++) s += `${i}`.padEnd(400)",
    "keys": "const o = {}; for (let i = 0; ; i++) o[`k${i}`.padEnd(30000)] = 0",
    "symbols": "for (let i = 0; ; i++) Symbol.for(`${i}`.padEnd(30000))",
    "copies": "const s = 'x'.repeat(4e6), a = []; for (let i = 1; ; i++) a.push(s.slice(i))",
    "doubling": "let a = [0]; for (;;) a = [...a, ...a]",
    "typed arrays": "const a = []; for (;;) a.push(new Uint8Array(50000))",
    "BigInts": "const a = []; for (let n = 1n << 200000n; ; ) a.push(n++)",
    "recursion": "const f = (n) => { const s = `${n}`.padEnd(60000); return f(n + 1) + s }; f(0)",
    "generators": "function* g(s) { yield s } const a = []; for (let i = 0; ; i++) a.push(g(`${i}`.padEnd(30000)))",
    "jobs": "for (;;) Promise.resolve().then(Object)",
    "timers": "for (;;) setTimeout(Object, 1e6)",
    "functions": "const a = []; for (let i = 0; ; i++) a.push(Function(`/*${'x'.repeat(30000)}*/ return ${i}`))",
    "patterns": "const a = []; for (let i = 0; ; i++) a.push(RegExp(`${i}`.padEnd(2000)))",
    "spread iterator": "[...{ [Symbol.iterator]: () => ({ next: () => ({ value: 'x'.repeat(3000) }) }) }]",
    "JSON": "let a = ['x'.repeat(1000)]; for (let i = 0; i < 40; i++) a = [a, a]; JSON.stringify(a)",
    "host's errors": "const a = []; for (let i = 0; ; i++) try { fail(`${i}`.padEnd(60000)) } catch (e) { a.push(e) }",
    "host's results": "const a = []; for (;;) a.push(fresh())",
    "backtracking": "/^(?:(a)|b|)*c/.test('ab'.repeat(1e6))",
    "console": "console.log(...Array(500).fill('x'.repeat(2e6)))",
    "format": "console.log('%s'.repeat(500), ...Array(500).fill('x'.repeat(2e6)))",
    "stack trace": "Error.stackTraceLimit = 500; const f = (n) => n ? f(n - 1) + 1 : new Error().stack;"
    "Object.defineProperty(f, 'name', { value: 'x'.repeat(2e6) })(500)",
    "function's name": "let s = 'x'; for (let i = 0; i < 28; i++) s += s;"
    "Object.defineProperty(function () { for (;;) try { new Uint8Array(1e9) } catch {} }, 'name', { value: s })()",
    "long source": "eval('1;'.repeat(3e6))",
}


def _fail(text):
    raise ValueError("no")


def ending_of(source, limits):
    """How the program ends, what it has printed, and whether the context works afterwards."""
    printed = []
    context = glassjs.Context(**limits, console=lambda stream, text: printed.append(text[:80]))
    context.globals.update(fail=_fail, fresh=lambda: bytes(50_000))
    try:
        context.eval(source)
        ending = "returned"
    except glassjs.LimitError as error:
        ending = error.limit
    except glassjs.JSError as error:
        ending = f"{error.name}: {error.message[:80]}"
    if "timeout" in limits:
        context.set_limits(**{**limits, "timeout": 60})  # on a busy machine
    return [ending, printed[:3], context.eval("[1, 2].map((n) => n * 2).join()") == "2,4" and context.run_loop()]
