const { getEventListeners, once } = require("node:events");

const target = new EventTarget();
const listener = (event) => console.log("plain", event.type, event.target === target, event.eventPhase, event.detail);
const removal = new AbortController();
target.addEventListener("x", listener);
target.addEventListener("x", listener);
target.addEventListener("x", { handleEvent: (event) => event.preventDefault() }, { once: true });
target.addEventListener("x", (event) => event.stopImmediatePropagation(), { signal: removal.signal });
target.addEventListener("x", () => console.log("last"));
console.log(getEventListeners(target, "x").length);
console.log(target.dispatchEvent(new CustomEvent("x", { cancelable: true, detail: 7 })));
removal.abort();
console.log(target.dispatchEvent(new Event("x", { cancelable: true })));

for (const action of [() => new Event(), () => target.dispatchEvent({}), () => new AbortSignal(), () => AbortSignal.any([1])]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const controller = new AbortController();
const either = AbortSignal.any([controller.signal, new AbortController().signal]);
controller.signal.onabort = (event) => console.log("aborted", event.isTrusted);
either.addEventListener("abort", () => console.log("either", either.reason.name));
console.log(controller, String(controller.signal), target);
controller.abort();
console.log(controller.signal, controller.signal.reason.message, AbortSignal.abort(1).reason);

process.on("uncaughtException", (error) => console.log("uncaught", error));
target.addEventListener("y", () => {
  throw "from a listener";
});
target.dispatchEvent(new Event("y"));

const timed = AbortSignal.timeout(1);
const keepAlive = setTimeout(() => {}, 60000);
once(timed, "abort").then(() => {
  console.log(timed.reason.name);
  clearTimeout(keepAlive);
});
