process.removeAllListeners("warning");
const assert = require("assert");
const attempt = (f) => {
  try {
    f();
    console.log("--ok");
  } catch (e) {
    console.log("--", e.name, e.code, e.operator, e.generatedMessage, JSON.stringify(e.message));
  }
};
const compare = (a, b) => {
  attempt(() => assert.deepStrictEqual(a, b));
  attempt(() => assert.deepEqual(a, b));
};
compare(Buffer.from("ab"), Buffer.from("ac"));
compare(Buffer.from("ab"), new Uint8Array([97, 98]));
attempt(() => assert.deepStrictEqual(new URL("http://a/"), new URL("http://a/")));
console.log(
  require("util").isDeepStrictEqual(new URL("http://a/"), new URL("http://b/")),
  require("util").isDeepStrictEqual(new URLSearchParams("a=1"), new URLSearchParams("a=2")),
);
const stackless = (m, o) => {
  const e = Object.assign(new Error(m), o);
  delete e.stack;
  return e;
};
attempt(() => assert.deepStrictEqual(new Error("a"), new Error("b")));
attempt(() => assert.deepStrictEqual(new TypeError("a"), new Error("a")));
attempt(() => assert.deepStrictEqual({ e: stackless("a") }, { e: stackless("b") }));
compare([1, 2, 3], [1, 2, 4]);
compare([1, 2], [1, 2, 3]);
compare({ a: 1, b: { c: 2 } }, { a: 1, b: { c: 3 } });
compare({ a: 1 }, { a: 1, b: 2 });
compare(new Map([[1, 2]]), new Map([[1, 3]]));
compare(new Set([1]), new Set(["1"]));
compare(new Date(0), new Date(1));
compare(/a/g, /a/);
compare(new WeakMap(), new WeakMap());
compare(Object.create(null), {});
compare([, 1], [undefined, 1]);
compare(NaN, NaN);
compare(0, -0);
compare(1, "1");
compare(null, undefined);
compare({}, []);
compare(
  Array.from({ length: 30 }, (_, i) => i),
  Array.from({ length: 30 }, (_, i) => (i == 15 ? 0 : i)),
);
attempt(() => assert.strictEqual("hello world, this is long", "hello there, this is long"));
attempt(() => assert.strictEqual("a\nb\nc", "a\nx\nc"));
attempt(() => assert.strictEqual("abc", "abd"));
attempt(() => assert.strictEqual(undefined, "something"));
attempt(() => assert.strictEqual({}, {}));
attempt(() => assert.strictEqual({ a: 1 }, { a: 2 }));
attempt(() =>
  assert.strictEqual(
    () => 1,
    () => 1,
  ),
);
attempt(() => assert.strictEqual(true, false));
attempt(() => assert.strictEqual(1, 2, "mine"));
attempt(() => assert.strictEqual(1234567, 7654321));
attempt(() => assert.notStrictEqual(1, 1));
attempt(() => assert.notStrictEqual("abcdefg", "abcdefg"));
attempt(() => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }));
attempt(() => assert.notDeepEqual({ a: 1 }, { a: 1 }));
attempt(() => assert.notDeepStrictEqual(1, 1));
attempt(() => assert.equal(1, 2));
attempt(() => assert.equal("a", { b: 1 }));
attempt(() => assert.notEqual(1, 1));
attempt(() => assert(0));
attempt(() => assert.ok(1 === 2));
attempt(() => assert.ok());
attempt(() => assert(false, ""));
attempt(() => assert.fail());
attempt(() => assert.fail("x"));
attempt(() => assert.ifError(new Error("q")));
attempt(() => assert.ifError(0));
const raise = () => {
  throw Object.assign(new TypeError("bad"), { code: "X" });
};
attempt(() => assert.throws(raise, { code: "Y" }));
attempt(() => assert.throws(raise, { name: "TypeError", message: /good/ }));
attempt(() => assert.throws(raise, RangeError));
attempt(() => assert.throws(raise, /good/));
attempt(() => assert.throws(raise, "bad"));
attempt(() => assert.throws(raise, () => false));
attempt(() => assert.throws(raise, new TypeError("other")));
attempt(() => assert.throws(() => {}, TypeError, "m"));
attempt(() =>
  assert.throws(
    () => {
      throw 1;
    },
    { a: 1 },
  ),
);
attempt(() => assert.throws(raise, {}));
attempt(() => assert.throws(raise, { missing: undefined }));
attempt(() => assert.throws(5));
attempt(() => assert.doesNotThrow(raise));
attempt(() => assert.doesNotThrow(raise, RangeError));
attempt(() => assert.throws(raise, class A {}));
attempt(() => assert.match("a", /b/));
attempt(() => assert.doesNotMatch("a", /a/));
attempt(() => assert.match(1, /a/));
const e = new assert.AssertionError({ actual: 1, expected: 2, operator: "strictEqual" });
console.log(String(e), Object.keys(e), e instanceof Error, JSON.stringify(e));
console.log(
  assert.strict.strict === assert.strict,
  assert.strict.ok === assert.ok,
  assert.ok.name,
  assert.equal.name,
  Object.keys(assert).sort().join(),
);
assert.rejects(() => 1).catch((e) => console.log(e.code, e.message));
assert.rejects(1).catch((e) => console.log(e.code, e.message));
assert.rejects(async () => {}).catch((e) => console.log(e.code, e.message));
assert.doesNotReject(async () => raise()).catch((e) => console.log(e.code, e.message));
assert.rejects(raise).catch((e) => console.log(e.code, e.message));
const c = new assert.CallTracker();
const f = c.calls(function foo(a) {
  return 1;
}, 2);
f.call("s", 3);
console.log(
  f.length,
  f.name,
  c.getCalls(f),
  c.report().map(({ stack, ...r }) => r),
);
attempt(() => c.verify());
c.calls();
attempt(() => c.verify());
c.reset(f);
console.log(c.getCalls(f), c.report().length);
attempt(() => c.getCalls(() => {}));
attempt(() => c.calls(0));
attempt(() => assert.deepStrictEqual({ a: 1 }, { a: 2 }, "mine"));
attempt(() => assert.deepEqual({ a: 1 }, { a: 2 }, "mine"));
attempt(() => assert.notStrictEqual(1, 1, "mine"));
attempt(() => assert.strictEqual({}, {}, "mine"));
attempt(() => assert.strictEqual("aaaaaaaaa", "aaaaaaaab", ""));
attempt(() => assert.strictEqual("abbbbbbbbb", "aaaaaaaab"));
attempt(() => assert.strictEqual("aabbbbbbbbb", "aaaaaaaab"));
attempt(() => assert.strictEqual("a".repeat(37), "a".repeat(38)));
attempt(() => assert.strictEqual("a".repeat(37) + "b", "a".repeat(38)));
attempt(() => assert.strictEqual("a".repeat(70) + "b", "a".repeat(70)));
attempt(() => assert.deepStrictEqual(new URL("http://a/"), new URL("http://b/")));
attempt(() =>
  assert.throws(() => {
    throw "a";
  }, "a"),
);
attempt(() =>
  assert.throws(
    () => {
      throw new Error("a");
    },
    { message: "b" },
    "mine",
  ),
);
attempt(() => assert.throws(() => {}, "a", "b"));
attempt(() => assert.deepStrictEqual(Object.assign(new Error("a"), { code: 1 }), new Error("a", { cause: 2 })));
for (const n of [3, 4, 5, 6, 7, 8])
  attempt(() =>
    assert.deepStrictEqual([...Array(n).keys(), 1, ...Array(n).keys()], [...Array(n).keys(), 2, ...Array(n).keys()]),
  );
attempt(() => assert.throws(() => { throw 1; }, { a: 1 }, "mine"));
