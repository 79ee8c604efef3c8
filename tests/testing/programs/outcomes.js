const assert = require("node:assert");
const { test, describe, it } = require("node:test");

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const raise = (message) => {
  throw new Error(message);
};

test("passes # with a mark", (t) => t.diagnostic("a note"));
test(function named() {});
test(() => {});
test("no body");
test("throws", () => assert.strictEqual(1, 2));
test("throws a number", () => Promise.reject(7));
test("calls back", (t, done) => setImmediate(done));
test("calls back with an error", (t, done) => done(new Error("given")));
test("calls back and promises", async (t, done) => done());
test.todo("to do", () => raise("not yet"));
test("to do with a reason", { todo: "later" });
test("only", { only: true, skip: "why" });
test("meets its plan", async (t) => {
  t.plan(2);
  t.assert.equal(1, "1");
  await t.test("counts too");
});
test("misses its plan", { plan: 2 }, (t) => t.assert.ok(1));
test("aborted", { signal: AbortSignal.abort() }, () => console.log("log: never"));
test("times out", { timeout: 5 }, (t) => {
  t.signal.addEventListener("abort", () => console.log("log: signalled"));
  return sleep(300);
});
test("leaves subtests behind", (t) => {
  t.test("running", () => sleep(300));
  t.test("waiting", () => console.log("log: never"));
});
test("throws in a timer", (t, done) => void setTimeout(() => done(raise("uncaught")), 1));
test("leaves a rejection", () => {
  Promise.reject(new Error("unhandled"));
  return sleep(20);
});
test("has a failing subtest", (t) => t.test("fails", () => raise("inner")));
describe("a failing body", () => {
  it("is cancelled");
  raise("in the body");
});
test("never ends", () => new Promise(() => {}));
test("never starts");
