"""What must work under Pyodide, which has no threads, signals or `resource`. test_pyodide.py runs it there."""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path

import glassjs
from glassjs.cli.main import main

assert sys.platform == "emscripten"

ctx = glassjs.Context()
ctx.globals["twice"] = lambda n: 2 * n
assert ctx.eval("let sum = 0; for (let i = 0; i < 5000; i++) sum += twice(i); sum") == 4999 * 5000
assert ctx.call("JSON.parse", '{"a": ["é😀"]}') == {"a": ["é😀"]}
assert ctx.eval("new Promise((resolve) => setTimeout(resolve, 5, 'later'))").wait() == "later"
assert ctx.eval("new URL('../b?c', 'https://example.com/a/x').href") == "https://example.com/b?c"
assert ctx.eval("crypto.getRandomValues(new Uint8Array(16)).length") == 16
assert ctx.eval("new Date(0).getFullYear() >= 1969 && (1234.5).toLocaleString('de')") == "1.234,5"
assert ctx.eval("Temporal.Instant.from('2024-07-01T00:00Z').toZonedDateTimeISO('Europe/Oslo').hour") == 2

with ctx.isolated():
    ctx.eval("sum = 0")
assert ctx.eval("sum") == 4999 * 5000

library = glassjs.Context(modules={"m": "import { join } from 'node:path'; export default join('a', process.title)"})
assert library.import_module("m")["default"] == "a/glassjs"


def outcome(source, **limits):
    try:
        return glassjs.Context(**limits).eval(source)
    except glassjs.LimitError as error:
        return error.limit
    except glassjs.JSError as error:
        return error.name


assert outcome("for (;;);", timeout=0.2) == "timeout"
assert outcome("/(a+)+$/.test('a'.repeat(99) + '!')", timeout=0.2) == "timeout"
assert outcome("for (;;);", instruction_limit=100_000) == "instruction_limit"
assert outcome("const kept = []; for (;;) kept.push({})", memory_limit=4_000_000) == "memory_limit"
assert outcome("'x'.repeat(1e8)", memory_limit=4_000_000) == "memory_limit"

# An overflow of the stack would end all of Pyodide.
assert outcome("(function f() { f() })()") == "RangeError"
assert outcome("({ get x() { return this.x } }).x") == "RangeError"
assert outcome("const o = { toString() { return `${o}` } }; `${o}`") == "RangeError"
assert outcome("function* g() { yield* g() } [...g()]") == "RangeError"
assert outcome("(function f() { [1, 2].sort(f) })()") == "RangeError"
assert outcome("(".join([""] * 5000)) == "SyntaxError"
assert outcome("[" * 900 + "]" * 900 + ".length") in (1, "SyntaxError")
assert outcome("JSON.parse('['.repeat(1e5))") in ("RangeError", "SyntaxError")
assert outcome("let list = null; for (let i = 0; i < 1e5; i++) list = { list }; list = null; 1") == 1
assert outcome("let text = ''; for (let i = 0; i < 1e5; i++) text += 'x'; text = null; 1") == 1
assert outcome("let p = Promise.resolve(); for (let i = 0; i < 2e4; i++) p = p.then(() => {}); p = null; 1") == 1
assert outcome("+".join(["1"] * 20_000)) == 20_000

Path("/tmp/a.js").write_text("function add(a, b) { return a + b }")
sys.stdout = terminal = io.TextIOWrapper(io.BytesIO(), "utf-8")
with redirect_stdout(terminal):
    assert not main(["dis", "/tmp/a.js"])
sys.stdout = sys.__stdout__
terminal.seek(0)
assert "add" in terminal.read()

print("all passed")
