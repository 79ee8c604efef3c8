process.removeAllListeners("warning"); // Node calls these experimental
const { mock: { timers } } = require("node:test");
const promises = require("node:timers/promises");

const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
};
const say = (what) => () => console.log(what, Date.now());
const [RealDate, realTimeout] = [Date, setTimeout];

async function main() {
  attempt(() => timers.tick(1));
  attempt(() => timers.enable({ apis: ["nextTick"] }));
  timers.enable({ now: 1000 });
  attempt(() => timers.enable());
  console.log(new Date(), new Date(5), Date.now(), new Date() instanceof RealDate, Date.UTC(1970, 0, 2));
  setTimeout(say("second"), 20);
  setTimeout(say("first"), 10);
  clearTimeout(setTimeout(say("never"), 5));
  setTimeout(console.log, 20, "with", "arguments");
  setImmediate(say("immediate"));
  timers.tick(9);
  timers.tick(1);
  timers.tick(50);

  let count = 0;
  const interval = setInterval(() => ++count, 10);
  timers.tick(25);
  console.log(count, clearInterval(interval));
  timers.tick(100);
  console.log(count);

  setTimeout(() => setTimeout(say("nested"), 10), 10);
  timers.tick(30);
  console.log("between");
  timers.runAll();
  timers.setTime(5000);
  console.log(Date.now());

  const slept = promises.setTimeout(100, "slept");
  timers.tick(100);
  console.log(await slept);
  const ticks = promises.setInterval(10, "tick");
  const next = ticks.next();
  timers.tick(10);
  console.log(await next);
  await ticks.return();

  timers.reset();
  console.log(Date === RealDate, setTimeout === realTimeout);
  timers.enable({ apis: ["Date"], now: new Date(7) });
  console.log(Date.now(), setTimeout === realTimeout);
  timers.reset();
}
main();
