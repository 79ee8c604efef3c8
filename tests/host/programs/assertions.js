const assert = require("node:assert");
const { promisify, inherits, isDeepStrictEqual } = require("node:util");
const passes = (action) => {
  try { action(); return 1; } catch (error) { return error instanceof assert.AssertionError ? 0 : error.code; }
};
const cycle = () => { const a = { n: 1 }; a.self = [a]; return a; };
class Point { x = 1; }
const symbol = Symbol();
const samples = () => [
  0, -0, NaN, "0", "", null, undefined, 1n, 1, {}, [], [,], [undefined], { x: 1 }, { x: "1" }, new Point(), { [symbol]: 1 }, Object.create(null),
  new Date(0), new Date(1), /a/, /a/g, new Error("a"), new Error("b"), new TypeError("a"), Object(1), Object(2), cycle(), parseInt,
  new Set([1, { a: 1 }]), new Set([{ a: 1 }, 1]), new Set(["1", { a: 1 }]), new Map([[{}, 1], [{}, 2]]), new Map([[{}, 2], [{}, 1]]),
  new Map([[{}, 1], [{}, 1]]), new Uint8Array([1]), new Int8Array([1]), new Float32Array([0]), new Float32Array([-0]), new ArrayBuffer(1),
];
for (const name of ["equal", "notStrictEqual", "deepEqual", "deepStrictEqual"]) {
  const values = name === "equal" ? () => samples().slice(0, 9) : samples;
  const others = values();
  for (const left of values()) console.log(name, others.map((right) => passes(() => assert[name](left, right))).join(""));
}

const show = (error) => console.log(error.name, error.code, error.operator, error.generatedMessage, `\n${error.message}`);
const fails = () => { throw Object.assign(new TypeError("bad input"), { code: "E" }); };
for (const action of [
  () => assert(),
  () => assert.ok(0, "own message"),
  () => assert.ok(false, new RangeError("own error")),
  () => assert.equal(1, 2),
  () => assert.strictEqual(1, "1"),
  () => assert.strictEqual({ a: 1 }, { a: 1 }),
  () => assert.strictEqual(1),
  () => assert.notStrictEqual(1, 1),
  () => assert.strict.deepEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3] }),
  () => assert.deepStrictEqual({ a: 1 }, { a: 1, b: 2 }),
  () => assert.deepEqual([1], [2]),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.match("abc", /x/),
  () => assert.doesNotMatch("abc", /b/),
  () => assert.fail(),
  () => assert.ifError(new Error("passed on")),
  () => assert.throws(() => {}, TypeError, "why"),
  () => assert.throws(fails, /other/),
  () => assert.throws(fails, RangeError),
  () => assert.throws(fails, () => false),
  () => assert.throws(1),
  () => assert.doesNotThrow(fails),
  () => assert.doesNotThrow(fails, RangeError),
  () => { throw new assert.AssertionError({ actual: 1, expected: 2, operator: "<" }); },
]) {
  try { action(); console.log("passed"); } catch (error) { show(error); }
}
console.log([TypeError, /bad/, { code: "E", message: /input/ }, { code: "F" }, { other: undefined }, new TypeError("bad input"), (error) => error.code === "E"]
  .map((expected) => passes(() => assert.throws(fails, expected))));
console.log(require("assert/strict") === assert.strict, assert.strict.equal === assert.strictEqual, isDeepStrictEqual([1], [1]));

function Child() {}
inherits(Child, Point);
console.log(new Child() instanceof Point);
(async () => {
  await assert.rejects(async () => fails(), TypeError);
  await assert.rejects(Promise.resolve()).catch(show);
  await assert.doesNotReject(Promise.reject(new Error("no"))).catch(show);
  console.log(await promisify((value, done) => done(null, value + 1))(1));
})();
