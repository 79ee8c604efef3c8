const test = require("tape");

test("cart", (t) => {
  t.plan(3);
  t.equal(1 + 2, 3);
  t.throws(() => JSON.parse("{"), SyntaxError);
  setTimeout(() => t.deepEqual(new Map([[1, [2]]]), new Map([[1, [2]]])), 1);
});
test("when wrong", async (t) => {
  t.deepEqual({ total: 1 }, { total: 2 }, "differs");
  t.test("inner", (inner) => inner.end());
});
test.skip("is skipped", () => {});
