const { log } = console;
const mark = (name) => {
  log(name);
  Promise.resolve().then(() => {
    log(`${name}: promise`);
    process.nextTick(log, `${name}: tick from promise`);
    queueMicrotask(() => log(`${name}: microtask from promise`));
  });
  process.nextTick(() => {
    log(`${name}: tick`);
    process.nextTick(log, `${name}: tick from tick`);
  });
};
const phases = [
  (next) => {
    setImmediate(mark, "first immediate");
    setImmediate(mark, "second immediate");
    clearImmediate(setImmediate(mark, "cleared immediate"));
    setImmediate(() => {
      setImmediate(next);
      setTimeout(mark, 1, "timeout between two turns");
      for (const end = Date.now() + 5; Date.now() < end; );
    });
  },
  (next) => {
    setTimeout(mark, 0, "timeout 0");
    setTimeout(mark, 1, "timeout 1");
    setTimeout(mark, "junk", "timeout NaN");
    clearTimeout(setTimeout(mark, 1, "cleared"));
    clearTimeout(+setTimeout(mark, 1, "cleared by number"));
    setTimeout(next, 1);
  },
  (next) => {
    let count = 0;
    setInterval(function () {
      mark(`interval ${++count}`);
      if (count === 3) clearInterval(this), next();
      else setTimeout(log, 2, "before the next interval");
    }, 2);
  },
  (next) => {
    setTimeout(mark, 10, "due during the busy wait");
    for (const end = Date.now() + 30; Date.now() < end; );
    setTimeout(next, 5);
  },
  async (next) => {
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 20));
    log("waited", performance.now() - start >= 15);
    let spins = 0, isDue = false;
    setTimeout(() => (isDue = true), 5);
    while (!isDue) await new Promise(setImmediate), spins++;
    log("immediates do not starve timers", spins > 0);
    const timer = setTimeout(mark, 1e6, "unreferenced");
    log(timer.hasRef(), timer.unref().hasRef(), timer.refresh() === timer);
    setTimeout(next, 1).unref().ref();
  },
];
const next = () => (log("-- phase"), phases.shift()?.(next));
setTimeout(next);
mark("main");
process.once("beforeExit", () => setTimeout(mark, 1, "revived"));
process.on("beforeExit", (code) => log("beforeExit", code));
process.on("exit", (code) => (log("exit", code), setTimeout(log, 0, "never"), (process.exitCode = 7)));
