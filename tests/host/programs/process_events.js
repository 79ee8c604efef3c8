process.on("uncaughtException", (error, origin) => console.log("caught", error.message, origin));
Promise.reject(new Error("with no listener of its own"));
const late = Promise.reject(new Error("handled in time"));
process.nextTick(() => late.catch(() => console.log("handled in time")));
setTimeout(() => {
  process.on("unhandledRejection", (reason, promise) => console.log("rejected", reason, promise));
  Promise.reject(1);
  setTimeout(() => {
    try { process.exit(3); } finally { console.log("never"); }
  }, 1);
  throw new Error("in a timer");
}, 1);
process.on("exit", (code) => (console.log("exit", code, process.exitCode), process.exit(4)));

const listener = (...values) => console.log(values);
process.on("own", listener).once("own", listener);
console.log(process.emit("own", 1), process.listenerCount("own"), process.off("own", listener).emit("own"));
process.env.GLASSJS_TEST = 1;
console.log([process.env.GLASSJS_TEST], "PATH" in process.env, delete process.env.GLASSJS_TEST, process.env.GLASSJS_TEST);
console.log(process.argv.slice(1), process.cwd(), global === globalThis, require("process") === process, `${process}`);
console.log(process.hrtime(process.hrtime()).length, typeof process.hrtime.bigint(), typeof print, typeof $262);
for (const wrong of [() => process.exit("x"), () => process.exit(1.5), () => process.nextTick(1), () => setTimeout("code")]) {
  try { wrong(); } catch (error) { console.log(error.name, error.code, error.message); }
}
throw new Error("at the top");
