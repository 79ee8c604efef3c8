const { test, describe, it } = require("node:test");

const log = (t) => console.log("log:", t.fullName);
test("apple", log);
test.only("pear", async (t) => {
  await t.test("stalk", log);
  t.runOnly(true);
  await t.test("skin", log);
  await t.test("core", { only: true }, log);
});
describe.only("berries", () => {
  it("red", log);
  it("black", log);
});
describe.only("nuts", () => {
  it.only("hazel", log);
  it("walnut", log);
});
describe("roots", () => it("carrot", log));
