// tape asks this, to learn whether a test can still end.
const timers = () => process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate/.test(name));

const [cleared] = [setTimeout(() => {}, 1), setTimeout(() => {}, 1), setTimeout(() => {}, 1).unref()];
setImmediate(() => {});
console.log(timers());
clearTimeout(cleared);
console.log(timers());
process.once("beforeExit", () => console.log(timers()));
