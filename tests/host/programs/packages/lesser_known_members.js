// Members that few programs use directly, and that packages do.
const assert = require("assert");
const { resolveObjectURL } = require("buffer");
const stream = require("stream");
const { StringDecoder } = require("string_decoder");

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
}

for (const [encoding, ...bytes] of [
  ["utf8", 0xe2, 0x82],
  ["utf8", 0xf0],
  ["utf8", 65],
  ["utf16le", 1],
  ["utf16le", 0x3d, 0xd8],
  ["base64", 1],
  ["hex", 1],
]) {
  const decoder = new StringDecoder(encoding);
  decoder.write(Buffer.from(bytes));
  console.log(decoder.lastChar, decoder.lastNeed, decoder.lastTotal);
  console.log(decoder.text(Buffer.from("abcdef"), 2));
}

console.log(process.stdout.setEncoding("utf8").pause().resume() === process.stdout);

class Subclass extends stream {}
Subclass.Duplex = "mine";
console.log(Subclass.Duplex, stream.Duplex.name);

performance.addEventListener("ping", (event) => console.log(event.type, event.target === performance));
performance.dispatchEvent(new Event("ping"));
attempt(() => new Performance());

attempt(() => assert.notDeepEqual([1], ["1"]));
attempt(() => assert.notDeepEqual(1, 1));

console.log(Array.isArray(process.getActiveResourcesInfo("surplus")));

const traced = { name: "Traced" };
Error.captureStackTrace(traced, function neverCalled() {});
console.log(traced.stack);

class Base extends Error {
  constructor() {
    super();
    Error.captureStackTrace(this, this.constructor);
  }
}
class Derived extends Base {}
const fail = () => new Derived();
console.log(new Set(Array.from({ length: 500 }, () => fail().stack.match(/at (\w+)/)[1])));

process.removeAllListeners("warning").on("warning", ({ name, message }) => console.log(name, message));
clearTimeout(setTimeout(attempt, 2 ** 31));
clearInterval(setInterval(attempt, Infinity));
clearTimeout(setTimeout(attempt, 2 ** 31 - 1));

setImmediate(async () => {
  const blob = new Blob(["é"], { type: "text/plain" });
  const copy = structuredClone({ blob, again: blob });
  console.log(copy, copy.blob === copy.again, copy.blob === blob, await copy.blob.text());

  const url = URL.createObjectURL(blob);
  const response = await fetch(url);
  console.log(url.replace(/[\da-f-]{36}/, "ID"), resolveObjectURL(url), [...response.headers], await response.text());
  URL.revokeObjectURL(url);
  console.log(resolveObjectURL(url), resolveObjectURL("no URL"), await fetch(url).catch(String));
  attempt(() => URL.createObjectURL(1));
  attempt(() => URL.revokeObjectURL());

  const { eventLoopUtilization } = performance;
  const before = eventLoopUtilization();
  while (eventLoopUtilization(before).idle === 0) await new Promise((resolve) => setTimeout(resolve, 5));
  console.log(eventLoopUtilization(before).utilization < 1);
  console.log(eventLoopUtilization({ idle: 4, active: 2 }, { idle: 1, active: 1 }));
});
