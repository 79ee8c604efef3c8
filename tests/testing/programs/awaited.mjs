import test, { after, describe, it } from "node:test";
const log = (...a) => console.log("log:", ...a);
after(() => log("after"));
await test("a", () => log("a"));
await new Promise((r) => setTimeout(r, 20));
await test("b", () => log("b"));
await describe("s", () => {
  it("c", () => log("c"));
});
log("end");
