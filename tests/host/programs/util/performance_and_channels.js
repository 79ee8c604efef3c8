const { AsyncLocalStorage } = require("async_hooks");
const diagnostics = require("diagnostics_channel");
const hooks = require("perf_hooks");
const threads = require("worker_threads");

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

function timeline() {
  const seen = new Promise((resolve) => new PerformanceObserver(resolve).observe({ entryTypes: ["measure", "function"] }));
  show(() => [performance === hooks.performance, Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 6e4]);
  show(() => [performance.mark("b", { startTime: 5, detail: { n: 1 } }), performance.mark("a", { startTime: 1 })]);
  for (const rest of [["a", "b"], [{ start: "a", duration: 2 }], [{ end: 9, duration: 2 }], ["c"], [{ start: 1 }, "b"]]) {
    show(() => performance.measure("m", ...rest));
  }
  show(() => performance.mark("a", { startTime: -1 }));
  performance.clearMarks("a");
  show(() => [performance.getEntriesByType("mark").length, performance.getEntriesByName("m").length]);
  show(() => performance.timerify(Math.max)(1, 2));
  return seen.then((list) => console.log(list.getEntries().map(({ name, entryType }) => `${entryType} ${name}`)));
}

async function traces() {
  const trace = diagnostics.tracingChannel("work");
  const store = new AsyncLocalStorage();
  const log = (message, name) => console.log(name, message, store.getStore());
  const handlers = { start: log, end: log, asyncStart: log, asyncEnd: log, error: log };
  show(() => [trace.hasSubscribers, trace.traceSync(() => 1)]);
  trace.subscribe(handlers);
  trace.start.bindStore(store, ({ id }) => id);
  show(() => trace.traceSync(Math.max, { id: 1 }, null, 2, 3));
  await trace.tracePromise(() => Promise.reject("no"), { id: 2 }).catch(console.log);
  await new Promise((resolve) => trace.traceCallback((done) => setImmediate(done, null, 4), 0, { id: 3 }, null, resolve));
  show(() => [trace.unsubscribe(handlers), trace.unsubscribe(handlers), diagnostics.hasSubscribers("tracing:work:start")]);
  show(() => diagnostics.channel(1));
}

async function messages() {
  const { port1, port2 } = new MessageChannel();
  const inner = new threads.MessageChannel();
  const buffer = new ArrayBuffer(2);
  port1.postMessage("first");
  port1.postMessage({ buffer, reply: inner.port2 }, [buffer, inner.port2]);
  show(() => [buffer.byteLength, threads.receiveMessageOnPort(port2)]);
  show(() => port1.postMessage(() => {}));
  port2.once("message", (message) => message.reply.postMessage(new Map([[1, message.buffer]])));
  await new Promise((resolve) => (inner.port1.onmessage = (event) => resolve(console.log(event.type, event.data))));
  inner.port1.close();
  await new Promise((resolve) => port1.close(resolve));
  port2.close();
  console.log("closed");
}

console.log(threads.isMainThread, threads.parentPort, require("cluster").isPrimary);
console.log(Object.entries(require("http2").constants).sort().join());
timeline().then(traces).then(messages);
