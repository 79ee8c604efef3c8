const assert = require("node:assert");
const { fileURLToPath } = require("node:url");
const util = require("node:util");
const attempt = (action) => {
  let outcome;
  try { outcome = action(); } catch (error) { outcome = `${error.name} ${error.code}`; }
  console.log(String(action).slice(6), "->", outcome);
};
const thrown = (action) => { try { action(); } catch (error) { return error; } };
const accessors = { get alone() { return 1; }, get paired() { return 2; }, set paired(value) {} };
const buffer = new ArrayBuffer(1);
for (const action of [
  () => util.inspect([1234567, -1234.56789, 123, 1e21, 1234567n, -123456n, NaN, Object(1000)], { numericSeparator: true }),
  () => util.formatWithOptions({ numericSeparator: true }, "%d %i %s", 1e6, 1e6, 1e6, 1e6),
  () => util.formatWithOptions(1, ""),
  () => util.inspect({ a: 1, c: 2, b: 3 }, { sorted: (a, b) => (a < b ? 1 : -1) }),
  () => util.inspect(new Set([1, 3, 2]), { sorted: (a, b) => b - a }),
  () => [true, "get", "set", "other"].map((getters) => util.inspect(accessors, { getters })),
  () => [util.inspect({ a: { b: 1 }, c: 1 }, false, 0, true), util.inspect({ a: { b: 1 } }, {}, 0)],
  () => console.dir(1e6, { numericSeparator: true }),
  () => util.promisify(Object.assign(() => {}, { [util.promisify.custom]: () => "custom" }))(),
  () => util.promisify(Object.assign(() => {}, { [Symbol.for("nodejs.util.promisify.custom")]: 1 })),
  () => util.promisify(1),

  () => new TextDecoder("utf-8", "fatal"),
  () => new TextDecoder("utf-16le").decode(buffer, "stream"),
  () => structuredClone(1, "transfer"),
  () => [thrown(() => structuredClone(buffer, { transfer: [buffer, buffer] })).name, buffer.byteLength],

  () => require.resolve(__filename, { paths: "." }),
  () => require.resolve("./host_options.js", { paths: [] }),
  () => require.resolve("./host_options.js", { paths: [__dirname] }) === __filename,
  () => [require.resolve("fs", { paths: [] }), require.resolve(__filename, { paths: [] }) === __filename],

  () => (function inner() { return new assert.AssertionError({ stackStartFn: inner }); })().stack.includes("inner"),
  () => (process.on("one", attempt).on("one", thrown), process.listenerCount("one", thrown)),
]) attempt(action);

for (const url of [
  "file:///C:/a%20b/c.js", "file:///c%3A/a/../b/./c?query#part", "file:///C|/a", "file://localhost/C:/é", "file:/C:/a/..",
  "file:///C:/../a/", "FILE:///a/b", "file://server/share/a", "file:///C:/a%2Fb", "file:///C:/a%5cb", "file:///C:\\a\\b", "https://a/b",
]) {
  console.log(url, [true, false].map((windows) => thrown(() => fileURLToPath(url, { windows }))?.code ?? fileURLToPath(url, { windows })));
}

(async () => {
  for (const [specifier, attributes] of [
    ["node:fs", { type: "json" }], ["node:fs", { type: "css" }], ["node:fs", { other: "" }], ["./host_options.js", { type: "json" }],
  ]) console.log(specifier, attributes, await import(specifier, { with: attributes }).then(() => "loaded", (error) => error.name));
})();
