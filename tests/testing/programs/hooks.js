const { test, describe, it, before, after, beforeEach, afterEach } = require("node:test");

const log = (what) => (t) => console.log("log:", what, t.name === "<root>" ? "" : t.fullName);
before(log("root before"));
after(log("root after"));
beforeEach(log("root beforeEach"));
afterEach((t) => console.log("log: root afterEach", t.name, t.passed, t.error?.failureType, t.error?.cause?.message));

test("first", log("body"));
describe("outer", (suite) => {
  log("declaring")(suite);
  before(log("before"));
  after(log("after"));
  beforeEach(log("beforeEach 1"));
  beforeEach((t, done) => setImmediate(() => done(log("beforeEach 2")(t))));
  afterEach(log("afterEach 1"));
  afterEach(log("afterEach 2"));
  it("with a subtest", async (t) => {
    t.after(log("own after"));
    t.before(log("own before"));
    t.beforeEach(log("own beforeEach"));
    await t.test("subtest", log("body"));
  });
  describe("inner", () => {
    it("deep", log("body"));
    afterEach(log("inner afterEach"));
  });
  it.skip("skipped", log("never"));
  it("skips itself", (t) => t.skip("why not"));
  beforeEach(log("declared late"));
});
describe("a failing before", () => {
  before(() => Promise.reject(new Error("in before")));
  after(log("after"));
  it("is cancelled", log("never"));
});
describe("a failing beforeEach", () => {
  beforeEach(() => Promise.reject(new Error("in beforeEach")));
  it("fails", log("never"));
});
describe("a failing after", () => {
  after(() => Promise.reject(new Error("in after")));
  it("passes", log("body"));
});
describe("an async body", async () => {
  await null;
  it("is waited for", log("body"));
});
describe.skip("a skipped suite", log("never"));
describe("an empty suite");
console.log("log: end of the file");
