import test, { describe, it, after } from "node:test";

const log = (...words) => console.log("log:", ...words);
const turns = async (count) => {
  while (count--) await new Promise(setImmediate);
};
const lasting = (count) => async (t) => {
  log("start", t.name);
  await turns(count);
  log("end", t.name);
};

describe("all at once", { concurrency: true }, () => {
  it("slow", lasting(6));
  it("quick", lasting(1));
});
describe("two at once", { concurrency: 2 }, () => {
  it("a", lasting(9));
  it("b", lasting(2));
  it("c", lasting(2));
});
test("a subtest starts at once", async (t) => {
  const ended = t.test("sub", () => log("in sub"));
  log("after the call");
  log(await ended);
});
test("nested by the plain function", async () => {
  await test("inside", lasting(1));
});
const keepsAlive = setInterval(() => {}, 1000);
after(() => log("closed", clearInterval(keepsAlive)));
