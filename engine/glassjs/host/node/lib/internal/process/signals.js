// Signals as events of `process`, and `process.kill`.
"use strict";

const { checkInteger, codedError, invalidArgument } = require("binding/errors");
const { closeHandle, keepAlive, openHandle } = require("binding/loop");
const { exit } = require("binding/process");
const binding = require("binding/signals");
const process = require("process");
const { briefError } = require("internal/process/system_error");

const NUMBERS = { __proto__: null, ...binding.numbers };
const handles = new Map(); // by the signal's name

function listen(name) {
  if (!(name in NUMBERS) || handles.has(name)) return;
  const handle = openHandle(() => process.emit(name, name, NUMBERS[name]));
  keepAlive(handle, false);
  try {
    binding.uv_signal_start(handle, NUMBERS[name]);
  } catch (error) {
    closeHandle(handle);
    throw briefError(error.code, error.syscall);
  }
  handles.set(name, handle);
}

function stopIfUnheard(name) {
  if (!handles.has(name) || process.listenerCount(name) > 0) return;
  closeHandle(handles.get(name));
  handles.delete(name);
}

/** A signal is given by its name or its number. 0 only asks whether the process exists. */
function signalNumber(signal) {
  const number = typeof signal === "string" ? NUMBERS[signal.toUpperCase()] : signal;
  if (number === 0 || Object.values(NUMBERS).includes(number)) return number;
  throw codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(signal)}`);
}

const signalName = (number) => Object.keys(NUMBERS).find((name) => NUMBERS[name] === number) ?? null;

function kill(pid, signal) {
  if (typeof pid === "string" ? String(pid | 0) !== pid : pid !== (pid | 0)) {
    throw invalidArgument("pid", "of type number", pid);
  }
  const number =
    typeof signal === "number" ? checkInteger("signal", signal, 0, 255) : signalNumber(signal || "SIGTERM");
  let isFatal;
  try {
    isFatal = binding.kill(pid | 0, number);
  } catch (error) {
    throw briefError(error.code, "kill");
  }
  if (isFatal) exit(128 + number);
  return true;
}

function abort() {
  process.removeAllListeners("SIGABRT");
  kill(process.pid, "SIGABRT");
}

module.exports = { abort, kill, listen, signalName, signalNumber, stopIfUnheard };
