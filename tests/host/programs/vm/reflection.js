const EventEmitter = require("events");

function inner() {
  return [inner.caller?.name, [...inner.arguments]];
}
function outer(n) {
  return [inner(n, "extra")];
}
function strict() {
  "use strict";
  return [inner()];
}
let last;
for (let n = 0; n < 1000; n++) last = outer(n);
console.log(last, strict(), inner.caller, inner.arguments);

new EventEmitter().on("a", () => console.log(/emit \(node:events:\d+:\d+\)/.test(new Error().stack))).emit("a");
