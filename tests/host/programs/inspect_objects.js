class Cart { constructor() { this.items = []; } }
class Tagged { get [Symbol.toStringTag]() { return "Shop"; } }
class List extends Array {}
class Index extends Map {}
class Day extends Date {}
function Old() { this.a = 1; }
const cycle = { name: "cycle" };
cycle.self = cycle;
cycle.inner = { list: [cycle], other: {} };
cycle.inner.other.back = cycle.inner;
const orphan = (value) => Object.setPrototypeOf(value, null);
const withKey = (value) => Object.assign(value, { key: 1 });
const started = (iterator) => (iterator.next(), iterator);
const rejected = Promise.reject(3);
rejected.catch(() => {});
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const far = [1];
far[4e9] = 2;
const queue = Array.from({ length: 2000 }, (_, i) => i);
queue.shift();

for (const value of [
  undefined, null, true, -0, NaN, 1e21, 1.5e-7, 2n ** 70n, Symbol("a b"), Symbol(), Symbol.iterator,
  "", "it's", "\"it's\"", "`\"it's\"`", "a\nb\t\0\x7f\x9f\\", "é😀", "\ud800 \udc00", "a long line\n".repeat(9), "x".repeat(10_010),
  {}, { a: 1, "b-c": 2, 3: 4, $: 5, é: 6, [Symbol("s")]: 7, ["__proto__"]: 8 }, { a: { b: { c: { d: 1 } } } }, [[[[1]]]], [[[[]]]],
  { get a() { throw 1; }, set b(v) {}, get c() {}, set c(v) {} }, Object.defineProperty([1, 2], 0, { get() {} }),
  new Cart(), new Tagged(), new Old(), Object.create(null), withKey(Object.create(null)), Object.create(Object.create(null)),
  Object.create({ a: 1 }), Cart.prototype, { [Symbol.toStringTag]: "own" }, { constructor: Cart }, Math, JSON, cycle,
  [], [, 1, , , 2, ,], new Array(5), new Array(500), far, queue, withKey([1]), List.of(1, 2), new List(), orphan([1]), Object.freeze([1, 2]),
  Array.from({ length: 120 }, (_, i) => i * 37), Array.from({ length: 30 }, (_, i) => "ab".repeat(i % 5)), [..."漢字かなカナ한글😀🙂"],
  Array.from({ length: 8 }, (_, i) => ({ i })), Array.from({ length: 300 }, (_, i) => (i % 2 ? i : null)), withKey([1, 2, 3, 4, 5, 6, 7, 8]),
  new Map(), new Map([["a", { b: 1 }], [{ c: 2 }, [3]]]), new Index([[1, 2]]), withKey(new Set([1, "a"])), new Set(Array(120).keys()),
  new Map([[1, 2]]).keys(), new Map([[1, 2]]).entries(), started(new Set([1, 2]).values()), new Set([1]).entries(), new Set().values(),
  [1].values(), "a"[Symbol.iterator](), (function* () {})(), (async function* () {})(), new WeakMap(), new WeakSet(), new WeakRef(cycle.inner.other),
  function named() {}, () => {}, async function a() {}, function* g() {}, async function* h() {}, withKey(function f() {}), Old.bind(), parseInt,
  Cart, List, class {}, class extends Cart {}, class Counter { static count = 0; }, orphan(function lost() {}), Symbol, new Proxy(Cart, {}),
  /a\/b/gi, new RegExp("\n"), withKey(/x/), new Date(0), new Date(NaN), withKey(new Date(1e12)), new Day(5),
  new Number(-0), new String("ab"), withKey(new String("ab")), new Boolean(false), Object(1n), Object(Symbol("s")),
  Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, new Proxy({ a: 1 }, { get() { throw 1; } }), revoked.proxy,
  new Uint8Array(0), new Uint8Array(3), new Float64Array([0.5, -0]), new BigInt64Array(2), new Int32Array(130), withKey(new Int8Array(1)),
  new ArrayBuffer(3), new ArrayBuffer(120), new SharedArrayBuffer(2), new DataView(new ArrayBuffer(4), 1),
  (function () { return arguments; })(1, "a"), "ab".match(/(?<first>a)/),
  { [Symbol.for("nodejs.util.inspect.custom")]: (depth, options, inspect) => `custom\n${depth} ${inspect([1])} ${options.stylize("x", "number")}` },
  { [Symbol.for("nodejs.util.inspect.custom")]: () => ({ instead: true }) },
]) {
  console.log([value].length && value);
  console.log({ nested: [value] });
  console.log([[[value]]]);
}
