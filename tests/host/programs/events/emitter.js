const EventEmitter = require("node:events");
const { once, on, errorMonitor, getEventListeners } = EventEmitter;
const { inherits } = require("node:util");

function Old() {
  EventEmitter.call(this);
}
inherits(Old, EventEmitter);

const emitter = new Old();
const log = (label) => (...values) => console.log(label, ...values);
const first = log("first");
emitter.on("newListener", (name) => console.log("adding", name));
emitter.on("removeListener", (name, listener) => console.log("removed", name, listener === first));
emitter.on("x", first).once("x", log("once")).prependListener("x", () => emitter.off("x", first));
console.log(emitter.listenerCount("x"), emitter.listenerCount("x", first), emitter.rawListeners("x")[2].listener.length);
console.log(emitter.emit("x", 1, 2), emitter.emit("x", 3), emitter.emit("y"), emitter.eventNames());
emitter.removeAllListeners();
console.log(emitter.eventNames(), emitter._eventsCount, getEventListeners(emitter, "x"));

emitter.on(errorMonitor, log("monitor"));
for (const action of [() => emitter.emit("error", "text"), () => emitter.on("x", 1), () => emitter.setMaxListeners(-1)]) {
  try {
    action();
  } catch (error) {
    console.log(String(error), error.context);
  }
}

const borrowed = Object.assign(() => {}, EventEmitter.prototype);
borrowed.on("x", log("borrowed")).emit("x", 4);

const capturing = new EventEmitter({ captureRejections: true });
capturing.on("x", async () => Promise.reject("late")).on("error", log("captured")).emit("x");

(async () => {
  const source = new EventEmitter();
  setImmediate(() => source.emit("ready", 1, 2));
  console.log(await once(source, "ready"), source.eventNames());
  setImmediate(() => source.emit("error", "broken"));
  await once(source, "never").catch(log("rejected"));
  const controller = new AbortController();
  setImmediate(() => controller.abort("enough"));
  await once(source, "never", { signal: controller.signal }).catch((error) => console.log(error.name, error.code, error.cause));
  setImmediate(() => ["item", "item", "end", "item"].forEach((name, index) => source.emit(name, index)));
  for await (const values of on(source, "item", { close: ["end"] })) console.log(values);
  console.log(source.eventNames());
})();
