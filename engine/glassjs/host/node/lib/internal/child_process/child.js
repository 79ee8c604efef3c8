// `ChildProcess`. It emits "exit" when the process has ended, and "close" when its pipes have closed too.
"use strict";

const binding = require("binding/child_process");
const { closeHandle, keepAlive, nextTick, openHandle } = require("binding/loop");
const EventEmitter = require("events");
const { spawnError } = require("internal/child_process/options");
const { Pipe, openPipeHandle } = require("internal/pipe");
const { signalName, signalNumber } = require("internal/process/signals");
const { briefError } = require("internal/process/system_error");

const STATE = Symbol("child");
const REPORTED_LATER = ["EACCES", "EAGAIN", "EMFILE", "ENFILE", "ENOENT"]; // any other failure to start is thrown

class ChildProcess extends EventEmitter {
  connected = false;
  signalCode = null;
  exitCode = null;
  killed = false;
  spawnfile = null;

  constructor() {
    super();
    Object.defineProperty(this, STATE, { value: { handle: null, awaited: 1 } });
  }

  kill(signal = "SIGTERM") {
    const [number, { handle }] = [signalNumber(signal), this[STATE]];
    let wasThere = false;
    try {
      wasThere = handle !== null && binding.kill(handle, number);
    } catch (error) {
      this.emit("error", briefError(error.code, "kill"));
    }
    this.killed ||= wasThere;
    return wasThere;
  }

  ref() {
    if (this[STATE].handle !== null) keepAlive(this[STATE].handle, true);
  }

  unref() {
    if (this[STATE].handle !== null) keepAlive(this[STATE].handle, false);
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

function closeOne(child) {
  if (--child[STATE].awaited === 0) child.emit("close", child.exitCode, child.signalCode);
}

function makePipe(child, kind, index) {
  if (kind !== "pipe" && kind !== "ipc") return null;
  const isInput = kind === "pipe" && index === 0;
  const pipe = new Pipe({
    readable: !isInput,
    writable: kind === "ipc" || (index !== 1 && index !== 2),
    allowHalfOpen: false,
  });
  if (!isInput) {
    child[STATE].awaited++;
    pipe.on("close", () => closeOne(child));
  }
  return pipe;
}

function ended(child, error, code, signal) {
  const state = child[STATE];
  if (state.handle !== null) closeHandle(state.handle);
  state.handle = null;
  child.exitCode = code ?? null;
  child.signalCode = signalName(signal);
  child.stdin?.destroy();
  if (error) child.emit("error", error);
  else child.emit("exit", child.exitCode, child.signalCode);
  for (const pipe of child.stdio) if (pipe) nextTick(() => pipe.drain());
  closeOne(child);
}

function start(launch) {
  const child = new ChildProcess();
  const pipes = launch.stdio.map((kind, index) => makePipe(child, kind, index));
  const handle = openHandle((event, failure, status) => ended(child, null, ...status));
  Object.assign(child, { spawnfile: launch.file, spawnargs: launch.args, pid: undefined });
  child.stdio = pipes.map((pipe, index) => (launch.stdio[index] === "ipc" ? null : pipe));
  [child.stdin, child.stdout, child.stderr] = child.stdio;
  try {
    child.pid = binding.spawn(
      handle,
      launch,
      pipes.map((pipe) => pipe && openPipeHandle(pipe)),
    );
    child[STATE].handle = handle;
    nextTick(() => child.emit("spawn"));
    for (const pipe of pipes) if (pipe?.readable) pipe.read(0);
  } catch ({ code }) {
    closeHandle(handle);
    for (const pipe of pipes) pipe?.endUnopened();
    if (!REPORTED_LATER.includes(code)) throw briefError(code, "spawn");
    const error = spawnError(code, "spawn", launch);
    nextTick(ended, child, error, error.errno);
  }
  const channel = pipes[launch.stdio.indexOf("ipc")];
  if (channel) require("internal/child_process/channel").connect(child, channel);
  return child;
}

module.exports = { ChildProcess, start };
