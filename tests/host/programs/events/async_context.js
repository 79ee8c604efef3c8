const { AsyncLocalStorage, AsyncResource } = require("node:async_hooks");
const { EventEmitterAsyncResource } = require("node:events");

const storage = new AsyncLocalStorage();
const say = (where) => () => console.log(where, storage.getStore());

async function handle(name) {
  process.nextTick(say("tick"));
  queueMicrotask(say("microtask"));
  setImmediate(say("immediate"));
  Promise.resolve().then(say("then"));
  await { then: (resolve) => resolve(say("thenable")()) };
  await new Promise((resolve) => setImmediate(resolve));
  console.log("after await", name === storage.getStore());
  storage.exit(say("exited"));
  for await (const item of (async function* () { yield storage.getStore(); })()) console.log("generator", item);
}

for (const name of ["a", "b"]) storage.run(name, handle, name);
say("outside")();
const bound = storage.run("bound", () => AsyncResource.bind(say("bind")));
const snapshot = storage.run("snapshot", () => AsyncLocalStorage.snapshot());
const emitter = storage.run("emitter", () => new EventEmitterAsyncResource({ name: "E" }));
storage.run("other", () => {
  bound();
  snapshot(say("snapshot"));
  emitter.on("x", say("listener")).emit("x");
});
setTimeout(() => {
  storage.enterWith("entered");
  setTimeout(() => {
    say("timer")();
    storage.disable();
    say("disabled")();
  });
}, 100);
