const EventEmitter = require("events");
const fs = require("fs");
const attempt = (action) => {
  try { console.log(action()); } catch (error) { console.log(error.name, error.code, error.message.replace(process.cwd(), "")); }
};
console.log(process instanceof EventEmitter, Object.prototype.toString.call(process), process.release.name, process.arch);
console.log(process.argv[0] === process.execPath, typeof process.ppid, typeof process.versions.v8, process.browser, process.mainModule === module);
console.log(Object.keys(process.memoryUsage()), Object.keys(process.cpuUsage(process.cpuUsage())), Object.keys(process.resourceUsage()));
console.log(process.getBuiltinModule("node:fs") === fs, process.getBuiltinModule("nothing"), process.getuid?.());

fs.mkdirSync("inner", { recursive: true });
const start = process.cwd();
process.chdir("inner");
console.log(process.cwd().slice(start.length + 1));
process.chdir("..");
attempt(() => process.chdir("absent"));
attempt(() => process.chdir(1));
attempt(() => process.umask(process.umask("027")));
attempt(() => process.kill(process.pid, 0));
attempt(() => process.kill(process.pid, "SIGNOTHING"));
attempt(() => process.kill("x"));
attempt(() => process.on("SIGKILL", () => {}));

for (const zone of ["Asia/Tokyo", "America/New_York", "UTC"]) {
  process.env.TZ = zone;
  console.log(new Date(0).getHours());
}

process.on("uncaughtExceptionMonitor", (error, origin) => console.log("monitor", error.message, origin));
process.setUncaughtExceptionCaptureCallback((error) => console.log("captured", error.message));
attempt(() => process.setUncaughtExceptionCaptureCallback(() => {}));
const late = Promise.reject(1);
process.on("unhandledRejection", () => setImmediate(() => late.catch(() => {})));
process.on("rejectionHandled", (promise) => {
  console.log("handled late", promise === late);
  const alive = setInterval(() => {}, 1000);
  process.once("SIGTERM", (...values) => (console.log(values), clearInterval(alive)));
  process.kill(process.pid);
});

const { emit, reallyExit } = process;
process.emit = function (name, ...values) {
  if (/exit/i.test(name)) console.log("emitting", name, values);
  return emit.call(this, name, ...values);
};
process.reallyExit = (code) => (console.log("really", code), reallyExit(code + 1));
process.on("beforeExit", () => process.exit(2));
throw new Error("at the top");
