// node:process. Nearly every program loads this file, so what few of them use is in internal/process/.
"use strict";

const { checkArray, checkInteger, checkString, invalidArgument, notSupported, outOfRange } = require("binding/errors");
const { activeResources, nextTick } = require("binding/loop");
const binding = require("binding/process");
const EventEmitter = require("events");

const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = (module.exports = new Process());
EventEmitter.call(process);

const identity = binding.identity();
const BILLION = 1000000000n;

function hrtime(earlier) {
  let now = binding.nanoseconds();
  if (earlier !== undefined) {
    if (checkArray("time", earlier).length !== 2) throw outOfRange("time", "2", earlier.length);
    now -= BigInt(Math.trunc(earlier[0])) * BILLION + BigInt(Math.trunc(earlier[1]));
  }
  return [Number(now / BILLION), Number(now % BILLION)];
}
hrtime.bigint = binding.nanoseconds;

Object.assign(process, identity, {
  title: "glassjs",
  version: `v${binding.nodeVersion}`,
  versions: { node: binding.nodeVersion, v8: "11.3.244.8", modules: "115", glassjs: binding.ownVersion },
  release: { name: "node", lts: "Iron" },
  features: { inspector: false, debug: false, uv: true, ipv6: true, tls: true, require_module: true },
  config: { target_defaults: {}, variables: { host_arch: identity.arch, target_arch: identity.arch } },
  allowedNodeEnvironmentFlags: new Set(),
  env: binding.makeEnvironment(),
  argv: [identity.execPath, ...binding.argv()],
  argv0: identity.execPath,
  execArgv: binding.execArgv(),
  cwd: binding.cwd,
  uptime: binding.uptime,
  hrtime,
  nextTick,
  getActiveResourcesInfo: activeResources,
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    if (!process._exiting) {
      process._exiting = true;
      process.emit("exit", process.exitCode ?? 0);
    }
    process.reallyExit(process.exitCode ?? 0);
  },
  setSourceMapsEnabled(isEnabled) {
    if (!isEnabled) throw notSupported("Turning off source maps");
  },
  reallyExit: (code) => binding.exit(code | 0),
  getBuiltinModule: (id) => binding.builtinModule(checkString("id", id)),
});

function setExitCode(code) {
  if (code === undefined || code === null) return binding.setExitCode(undefined);
  const number = typeof code === "string" && code !== "" && !Number.isNaN(+code) ? +code : code;
  if (typeof number !== "number") throw invalidArgument("code", "of type number", code);
  return binding.setExitCode(checkInteger("code", number));
}

const getter = (get, set) => ({ get, set, enumerable: true, configurable: true });
Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: "process", writable: true },
  exitCode: getter(() => binding.getExitCode(), setExitCode),
  _exiting: getter(binding.isExiting, (value) => binding.setExiting(Boolean(value))),
  mainModule: getter(binding.mainModule, (value) =>
    Object.defineProperty(process, "mainModule", { value, writable: true }),
  ),
  ppid: getter(() => require("binding/system").getppid()),
  stdin: getter(() => require("internal/process/stdin").stdin),
  stdout: getter(() => require("internal/process/stdout").stdout),
  stderr: getter(() => require("internal/process/stderr").stderr),
});

/** Methods that load their file when they are called. */
function forward(file, names) {
  for (const name of names.split(" ")) process[name] = (...values) => require(file)[name](...values);
}

forward("internal/process/warnings", "emitWarning");
forward("internal/process/signals", "kill abort");
forward("internal/process/env_file", "loadEnvFile");
forward("internal/process/failures", "setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback");
forward(
  "internal/process/resources",
  "chdir umask cpuUsage resourceUsage memoryUsage availableMemory constrainedMemory",
);
for (const name of ["getuid", "geteuid", "getgid", "getegid", "getgroups"]) {
  process[name] = identity.platform === "win32" ? undefined : () => require("binding/system")[name]();
}
process.memoryUsage.rss = () => require("binding/system").residentSize();
process.openStdin = () => process.stdin.resume();

const isSignal = (name) => typeof name === "string" && name.startsWith("SIG");
process.on("warning", (warning) => require("internal/process/warnings").print(warning));
process.on("newListener", (name) => isSignal(name) && require("internal/process/signals").listen(name));
process.on("removeListener", (name) => isSignal(name) && require("internal/process/signals").stopIfUnheard(name));

binding.setHooks({
  emit: (name, code) => process.emit(name, code),
  uncaught: (error, origin) => require("internal/process/failures").uncaught(error, origin),
  unhandled: (reason, promise) => require("internal/process/failures").unhandled(reason, promise),
  handledLate: (promise) => require("internal/process/failures").handledLate(promise),
});

if (process.env.NODE_CHANNEL_FD !== undefined) require("internal/child_process/channel").connectToParent(process);
