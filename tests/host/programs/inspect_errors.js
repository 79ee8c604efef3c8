const stacked = (error, ...frames) => Object.defineProperty(error, "stack", {
  value: [`${error.name}: ${error.message}`, ...frames.map((frame) => `    at ${frame}`)].join("\n"),
});
class NotFoundError extends Error {}
class Problem extends Error {}
class Named extends Error { name = "Named"; }
function Old(message) { this.message = message; }
Old.prototype = Object.create(Error.prototype);
const looped = stacked(new Error("loop"), "a");
looped.cause = looped;

for (const error of [
  stacked(new Error("plain"), "a", "b"),
  stacked(new TypeError("no frames")),
  stacked(new Error("two\nlines"), "a"),
  stacked(new NotFoundError("subclass"), "a"),
  stacked(new Problem("subclass"), "a"),
  stacked(new Named("named"), "a"),
  stacked(Object.assign(new Error("extra"), { code: "E_X", details: { a: [1] } }), "a"),
  stacked(Object.assign(new Error("extra"), { code: 1 })),
  stacked(new Error("outer", { cause: stacked(new RangeError("inner"), "c") }), "a"),
  stacked(new Error("outer", { cause: stacked(new Error("inner"), ..."xbcdefg") }), ..."abcdefh"),
  stacked(new Error("outer", { cause: "text" }), "a"),
  stacked(new AggregateError([stacked(new Error("one"), "a"), 2], "many"), "a"),
  Object.setPrototypeOf(stacked(new TypeError("orphan"), "a"), null),
  Object.assign(new Error("empty stack"), { stack: "" }),
  new Old("old style"),
  looped,
]) {
  console.log(error);
  console.log({ list: [error] });
}
Error.stackTraceLimit = 0;
console.log(new SyntaxError("limit"), [new Error()]);
