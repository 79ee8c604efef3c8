"""Each kind of write is undone, in both tiers, and the undo log costs only what changes."""

import gc
import threading
import weakref

import pytest

from glassjs.program import Program
from glassjs.runtime.undo_log import undo_log
from glassjs.syntax.source import Source
from tests.jit.engines import Engine
from tests.vm.snapshot import Snapshot

# What makes `o`, and a write to it. The write is a function's body, which is made hot on other objects first.
WRITES = """
new Point(1, 2) | o.x++
new Point(1, 2) | o.z = 1
new Point(1, 2) | delete o.x
new Point(1, 2) | Object.freeze(o)
new Point(1, 2) | Object.setPrototypeOf(o, null)
new Point(1, 2) | Object.create(o).x; o.x = 5
new Point(1, 2) | o.move()
new Account() | o.deposit()
new Point(1, 2) | new Stamper(o)
({ a: 1, b: 2 }) | delete o.a; o.a = 1
({ a: 1 }) | o[key] = 2
({ a: 1 }) | o[7] = 2
({ a: 1 }) | Object.assign(o, { b: 1 })
({ a: 1 }) | Object.defineProperty(o, "a", { get() {} })
({ a: 1 }) | Object.preventExtensions(o)
(class { m() {} }) | new o().m(); o.prototype.m = null
Object.assign(function () {}, { prototype: 0 }) | o.prototype = 1
(() => { let n = 0; return () => n++; })() | o()
(function (a) { return arguments; })(1) | o[0] = 2
(function (a) { return arguments; })(1) | delete o[0]
(function (a) { return arguments; })(1) | Object.defineProperty(o, 0, { value: 2, writable: false })
0 | count++
0 | globalCount++
[1, 2, 3] | o[1] = 5
[1, 2, 3] | o[3] = 5
[1, 2, 3] | o[9] = 5
[1, 2, 3] | o[1e7] = 5
[1, 2, 3] | o.length = 1
[1, 2, 3] | o.length = 9
[1, 2, 3] | o.push(4)
[1, 2, 3] | o.push(4, 5)
[1, 2, 3] | o.pop()
[1, 2, 3] | o.shift()
[1, 2, 3] | o.unshift(0)
[1, 2, 3] | o.splice(1, 1)
[1, 2, 3] | o.reverse()
[3, 2, 1] | o.sort()
[1, 2, 3] | o.fill(0)
[1, 2, 3] | o.copyWithin(0, 1)
[1, 2, 3] | delete o[0]
[1, 2, 3] | Object.freeze(o)
[] | withSpecies(o).map((x) => x)
[] | withSpecies(o).flat()
long() | o[5] = -1; o.pop(); o.pop(); o.push(1, 2, 3); o[o.length + 2] = 1
long() | for (let i = 0; i < 99; i++) o[i] = -1
long() | o[0] = -1; o.shift(); o[1] = -1
queue() | o.shift()
queue() | o.unshift(1)
queue() | o.pop()
queue() | o[1] = -1
sparse() | o[5] = 1
sparse() | o.pop()
sparse() | o.length = 0
new Map([[1, 2]]) | o.set(1, 3)
new Map([[1, 2]]) | o.set(2, 3)
new Map([[1, 2]]) | o.delete(1)
new Map([[1, 2]]) | o.clear()
new Map(long().entries()) | o.set(1, -1).set("a", 1).set("a", 2).set(NaN, 1)
new Map(long().entries()) | o.set("a", 1); o.delete(3); o.set(4, -1)
new Set([1]) | o.add(2)
new Set(long()) | o.add(true).add(1).add("b")
new Map([[1, 2]]).keys() | o.next()
new WeakMap() | o.set(Point, 1)
new WeakMap([[Point, 1]]) | o.delete(Point)
new WeakMap() | o.set(Symbol.iterator, 1)
[1].values() | o.next()
"ab"[Symbol.iterator]() | o.next()
"aa".matchAll(/a/g) | o.next()
[1, 2].values().map((x) => x).take(2) | o.next()
[1, 2].values().drop(1) | o.return()
(function* () { for (const x of [1, 2, 3]) yield x; })() | o.next(), o.next()
started(function* () { for (const x of [1, 2, 3]) yield x; }) | for (const x of o);
started(function* () { try { yield; } finally { yield; } }) | o.return()
(async function* () { yield await 1; })() | o.next()
Promise.withResolvers() | o.resolve(1)
Promise.withResolvers() | o.promise.then(Point)
awaited() | o.resolve(1)
awaited() | o.reject(1)
/a/g | o.test("aa")
/a/y | "aa".replace(o, "")
/a/ | o.compile("b")
new Date(0) | o.setTime(1)
new Date(0) | o.setUTCHours(1)
new Error("a") | o.stack
Proxy.revocable({}, {}) | o.revoke()
new DisposableStack() | o.defer(Point)
new DisposableStack() | o.dispose()
new Uint8Array(4) | o[1] = 1
new Float64Array(9000) | o[8999] = 1
new Int16Array(90000).subarray(511) | o[0] = o[1] = -1
new Int16Array(9000) | for (let i = 0; i < 9000; i += 99) o[i] = 1
new BigInt64Array(4) | o[1] = 1n
new Uint8Array(90000) | o.fill(1, 1000, 3000)
new Uint8Array([1, 2]) | o.reverse()
new Uint8Array([2, 1]) | o.sort()
new Uint8Array([2, 1]) | o.copyWithin(0, 1)
new Uint8Array(2) | o.set([1])
new Uint8Array(2) | o.set(new Uint8Array([1]))
new Uint8Array(2) | o.setFromHex("ff")
new Int32Array(2) | Atomics.add(o, 0, 1)
new DataView(new ArrayBuffer(90000), 1020) | o.setFloat64(0, 0.1)
new Uint8Array(new ArrayBuffer(4, { maxByteLength: 99 })) | o.buffer.resize(50)
new Uint8Array(4) | new Uint8Array(o.buffer.transfer())[0] = 1
0 | Symbol.for("made" + key + Math.random())
"""
NODE_WRITES = """
Buffer.alloc(90000).subarray(1020) | o.write("abcdefgh")
Buffer.alloc(90000) | o.fill(1, 1000, 1100)
Buffer.alloc(90000) | Buffer.from("abcdefgh").copy(o, 1020)
Buffer.alloc(90000) | o.writeDoubleLE(0.1, 1020), o.writeInt32BE(-1, 2046)
Buffer.from("ab") | o.swap16()
new Uint8Array(4) | new TextEncoder().encodeInto("a", o)
new TextDecoder() | o.decode(new Uint8Array([0xe2]), { stream: true })
setTimeout(Point, 1e6) | clearTimeout(o)
setTimeout(Point, 1e6) | o.unref()
process.env | o.GLASSJS_UNDONE = 1
new console.Console(process.stdout) | o.group()
"""
PRELUDE = """
function Point(x, y) { this.x = x; this.y = y; }
Point.prototype.move = function () { this.x += 1; };
class Account { #balance = 0; deposit() { this.#balance++; } }
class Stamper extends function (o) { return o; } { #mark = 1; field = 2; }
let count = 0, key = "b";
var globalCount = 0;
const long = () => Array.from({ length: 2000 }, (_, i) => i);
const queue = () => { const items = long(); items.shift(); items.shift(); return items; };
const sparse = () => Object.assign([], { 1e7: 1 });
const started = (body) => { const generator = body(); generator.next(); return generator; };
const withSpecies = (made) => Object.assign([1], { constructor: { [Symbol.species]: function () { return made; } } });
function awaited() {
  const made = Promise.withResolvers();
  Promise.allSettled([(async () => { for (const x of [1, 2]) await made.promise; })(), made.promise]);
  return made;
}
"""


def _undo_each(engine, table, rounds):
    engine.eval(PRELUDE)
    log, failures = undo_log(engine.agent), []
    for line in table.strip().splitlines():
        maker, write = line.split(" | ")
        engine.eval(f"var make = () => {maker}, write = (o) => {{ {write} }};")
        engine.eval(f"for (var round = 0; round < {rounds}; round++) write(make());")
        engine.eval("var target = make(); write(make());")
        snapshot, epoch = Snapshot(engine.agent), log.begin()
        engine.eval("write(target)")
        assert snapshot.differences(), line
        log.undo(epoch)
        log.end(epoch)
        failures += [f"{line}: {difference}" for difference in snapshot.differences()]
    return failures


@pytest.mark.parametrize(("threshold", "rounds"), [(None, 0), (3, 6)])
def test_each_kind_of_write_is_undone(threshold, rounds):
    assert _undo_each(Engine(threshold), WRITES, rounds) == []


def test_each_write_of_nodes_bindings_is_undone():
    program, engine = Program(Source("", "[eval]"), write=lambda stream, text: None), Engine(None)
    engine.agent, engine.realm = program.agent, program.realm
    assert _undo_each(engine, NODE_WRITES, 0) == []


@pytest.fixture(params=[None, 3])
def engine(request):
    engine = Engine(request.param)
    engine.log = undo_log(engine.agent)
    engine.eval(PRELUDE)
    yield engine
    while engine.log.epochs:
        engine.log.end(engine.log.epochs[0])


def test_what_an_epoch_makes_is_neither_saved_nor_kept_alive(engine):
    engine.eval(
        "var kept, churn = (n) => { while (n--) { let p = new Point(1, [2]), f = () => p; f().y.push(p = {}); } }"
    )
    engine.eval("churn(20)")
    epoch = engine.log.begin()
    made = weakref.ref(engine.eval("churn(500), kept = new Point(1, 2), kept.move(), kept"))
    assert not epoch.holds(made()) and epoch.holds(engine.eval("Point"))
    assert [saved.target for saved in epoch.owners.values()] == [engine.realm.global_object]
    engine.eval("kept = null")
    gc.collect()
    assert made() is None


@pytest.mark.parametrize(
    ("maker", "write"),
    [
        ("Array(1e5).fill(0)", "big[i * 999] = 1, big.push(i)"),
        ("new Float64Array(1e6)", "big[i * 999] = 1"),
        ("new Map(Array(3e4).fill(0).entries())", "big.set(i * 999, 1).set('new' + i, 1)"),
    ],
)
def test_a_few_writes_to_something_large_save_little(engine, maker, write):
    engine.eval(f"var big = {maker};")
    epoch = engine.log.begin()
    engine.eval(f"for (let i = 0; i < 20; i++) {write};")
    assert epoch.size < 40_000


def test_an_age_outlasts_writes_and_merging(engine):
    first = engine.log.begin()
    second = engine.log.begin()
    point = engine.eval("var point = new Point(1, 2); point")
    later = []
    for _ in range(3):
        later.append(engine.log.begin())
        engine.eval("point.x++")
    engine.log.end(later.pop(0))
    assert [each.holds(point) for each in (first, second, *later)] == [False, False, True, True]
    engine.log.undo(later[1])
    assert engine.eval("point.x") == 3
    engine.log.undo(later[0])
    assert engine.eval("point.x") == 2


def test_inline_caches_and_constants_are_right_after_an_undo(engine):
    engine.eval("""
        var point = new Point(1, 2), holes = [, 1];
        var attempt = (f) => { try { return f(); } catch (e) { return e.name; } };
        var look = () => { let seen; for (let i = 0; i < 30; i++) {
          seen = [point.extra, point.move.name, holes[0], Object.keys(point), "".trim.name, attempt(() => late)].join();
          for (const name in point) seen += name;
        } return seen; }""")
    before, epoch = engine.eval("look()"), engine.log.begin()
    for value in 1, 2:
        engine.eval(f"""const late = {value};
            Object.prototype.extra = Array.prototype[0] = late;
            Point.prototype.move = String.prototype.trim = attempt;""")
        assert engine.eval("look()") == f"{value},attempt,{value},x,y,attempt,{value}xymoveextra"
        engine.log.undo(epoch)
        assert engine.eval("look()") == before


def test_a_built_in_that_was_first_used_inside_an_epoch_is_put_back_as_built(engine):
    epoch = engine.log.begin()
    engine.eval("WeakSet.prototype.add.mark = Atomics.mark = withSpecies.mark = 1; delete WeakSet.prototype.has")
    engine.log.undo(epoch)
    assert engine.eval("[WeakSet.prototype.add.mark, Atomics.mark, typeof new WeakSet().has].join()") == ",,function"


def test_hot_code_outlasts_an_undo():
    engine = Engine(3)
    log = undo_log(engine.agent)
    engine.eval(
        PRELUDE + "var point = new Point(0, 0); function work() { point.move(); return new Map().size + count++; }"
    )
    epoch, versions = log.begin(), []
    for _ in range(40):
        assert engine.eval("let last; for (let i = 0; i < 20; i++) last = work(); last + point.x") == 39
        log.undo(epoch)
        versions.append(len(engine.jit_versions("work")))
    log.end(epoch)
    assert set(versions) == {1}


@pytest.mark.parametrize("has_epoch", [False, True])
def test_a_watch_hears_every_write(engine, has_epoch):
    point, heard = engine.eval("var point = new Point(0, 0); point"), []
    epoch = has_epoch and engine.log.begin()
    engine.log.watch(point, heard.append)
    engine.eval("for (let i = 0; i < 30; i++) point.move(), new Point(0, 0).move();")
    assert heard == ["x"] * 30
    if epoch:
        engine.log.undo(epoch)
        assert engine.eval("point.move(), point.x") == 1 and len(heard) == 31
    engine.log.unwatch(point)
    engine.eval("point.move()")
    assert len(heard) == 30 + has_epoch


def test_each_thread_has_its_own_log():
    results = []

    def serve():
        engine = Engine(3)
        engine.eval(PRELUDE + "var point = new Point(0, 0);")
        log = undo_log(engine.agent)
        for _ in range(50):
            epoch = log.begin()
            results.append(engine.eval("for (let i = 0; i < 20; i++) point.move(), count++; point.x + count"))
            log.undo(epoch)
            log.end(epoch)

    threads = [threading.Thread(target=serve) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [40] * 200
