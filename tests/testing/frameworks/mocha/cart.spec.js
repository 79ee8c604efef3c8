/* global describe, it, before, afterEach */
const assert = require("node:assert");

describe("cart", function () {
  before((done) => setTimeout(done, 1));
  afterEach(function () {
    console.log("after", this.currentTest.state);
  });
  it("adds", () => assert.strictEqual(1 + 2, 3));
  it("awaits", async () => assert.ok(await Promise.resolve(true)));
  it("is pending");
  describe("when wrong", () => {
    it("differs", () => assert.deepStrictEqual({ total: 1, items: [] }, { total: 2, items: [] }));
    it("throws later", (done) => void setImmediate(() => done(assert.fail("uncaught"))));
    it("times out", (done) => done).timeout(20);
  });
});
