// v8.serialize writes Node's bytes, and v8.deserialize reads them.
const { serialize, deserialize } = require("node:v8");

const shared = { 0: "index", é: "漢😀\ud800" };
const cyclic = [shared, shared];
cyclic.push(cyclic);
const error = Object.assign(new RangeError("far", { cause: 1 }), { stack: "its stack" });
const values = [
  ...[undefined, null, true, false, 0, -0, -1, 300, 2 ** 31, -(2 ** 31), 0.5, NaN, 0n, -(2n ** 70n), "", "ÿ", "漢"],
  ...[cyclic, [1, , "a"], Object.assign(["a"], { extra: 2 }), [], new Map([[shared, new Set([shared, 1])]])],
  ...[new Date(5), /a\/b/dgimsuy, Object(1), Object("s"), Object(true), Object(2n), error, new ArrayBuffer(2)],
  ...[Buffer.from("ab"), new Int16Array([1, -2]), new Uint8Array(1), new (class Point { x = 1; })()],
];
for (const value of values) console.log(serialize(value).toString("hex"), deserialize(serialize(value)));

const whole = serialize(values);
const fails = (action) => {
  try {
    action();
    return false;
  } catch (error) {
    return error.message;
  }
};
console.log(fails(() => serialize(Symbol("s"))), fails(() => deserialize(Buffer.from("junk"))));
console.log([...whole.keys()].every((end) => end % 7 || fails(() => deserialize(whole.subarray(0, end)))));
