const { test, describe, it, before } = require("node:test");
const log = (...a) => console.log("log:", ...a);
before(async () => {
  await new Promise((r) => setTimeout(r, 5));
  log("b1");
});
before(() => log("b2"));
test("x", (t) => {
  setImmediate(() => t.test("orphan", () => log("o")));
});
describe("t", { timeout: 50 }, () => {
  it("slow", () => new Promise((r) => setTimeout(r, 300)));
  it("n", () => log("n"));
});
describe("h", () => {
  before(() => new Promise((r) => setTimeout(r, 200)), { timeout: 5 });
  it("q");
});
describe.todo("td", () => {
  it("f", () => {
    throw 1;
  });
});
test("skipfail", (t) => {
  t.skip();
  throw new Error("z");
});
test("twice", (t, d) => {
  d();
  d();
});
test("undef", () => {
  throw undefined;
});
test("weird", () => {
  throw Object.create(null);
});
test("ctx", function (t) {
  log(this === t, t.signal.aborted, t.passed, t.error);
});
test("ok", (t) => t.assert.ok(1 === 2));
