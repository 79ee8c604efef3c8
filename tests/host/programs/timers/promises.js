// node:timers and its promises.
const timers = require("node:timers");
const promises = require("node:timers/promises");
const { promisify } = require("node:util");

const cases = {
  same: () => [timers.setTimeout === setTimeout, timers.promises === promises, promisify(setTimeout) === promises.setTimeout],
  values: () => Promise.all([promises.setTimeout(2, "late"), promisify(setImmediate)("soon"), promises.scheduler.wait(1), promises.scheduler.yield()]),
  abortedBefore: () => promises.setImmediate(1, { signal: AbortSignal.abort("why") }),
  abortedLater: () => promises.setTimeout(1e6, 1, { signal: AbortSignal.timeout(1) }),
  unreferenced: () => void promises.setTimeout(1e6, 1, { ref: false }),
  badDelay: () => promises.setTimeout("1"),
  badOptions: () => promises.setTimeout(1, 1, null),
  badRef: () => promises.setImmediate(1, { ref: 1 }),
  async interval() {
    const seen = [];
    for await (const value of promises.setInterval(1, "x")) if (seen.push(value) === 3) break;
    return seen;
  },
  async intervalAborted() {
    const controller = new AbortController();
    for await (const value of promises.setInterval(1, "x", { signal: controller.signal })) controller.abort(value);
  },
  shortened: () => new Promise((resolve) => Object.assign(setTimeout(resolve, 1e6, 1), { _idleTimeout: 1 }).refresh()),
  async fields() {
    const fields = (timer) => [timer._idleTimeout, timer._repeat, timer._destroyed, typeof timer._onTimeout];
    const [once, repeating] = [setTimeout(() => {}, 1), setInterval(() => {}, 50)];
    const before = [once, repeating].map(fields);
    clearInterval(repeating);
    await promises.setTimeout(5);
    return [before, [once, repeating].map(fields)];
  },
};

(async () => {
  for (const [name, run] of Object.entries(cases)) {
    console.log(name, await (async () => run())().catch((error) => `throws ${error.code} ${error}`));
  }
})();
