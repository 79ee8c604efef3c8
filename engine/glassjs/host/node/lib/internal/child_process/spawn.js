// `spawn` and `fork`.
"use strict";

const { checkArray, codedError } = require("binding/errors");
const { clearTimeout, nextTick, setTimeout } = require("binding/loop");
const process = require("process");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const { start } = require("internal/child_process/child");
const { checkPath, launchOf, splitArguments } = require("internal/child_process/options");

function spawn(file, givenArgs, givenOptions) {
  const [args, options] = splitArguments(givenArgs, givenOptions);
  const [launch, signal] = [launchOf(file, args, options, false), checkSignal("options.signal", options.signal)];
  const child = start(launch);
  if (child.pid === undefined) return child;
  if (launch.timeout > 0) {
    const timer = setTimeout(() => child.kill(launch.killSignal), launch.timeout);
    child.once("exit", () => clearTimeout(timer));
  }
  const abort = () => child.kill(launch.killSignal) && child.emit("error", abortErrorOf(signal));
  if (signal?.aborted) nextTick(abort);
  else if (signal) child.once("exit", whenAborted(signal, abort));
  return child;
}

/** Those of this process, but for the code that it was given to run. */
function inheritedOptions() {
  const isCode = (word) => /^(-e|-p|-pe|--eval|--print|--input-type)$/.test(word);
  return process.execArgv.filter((word, index, all) => !isCode(word.split("=")[0]) && !isCode(all[index - 1]));
}

function fork(modulePath, givenArgs, givenOptions) {
  const path = checkPath("modulePath", modulePath);
  const [args, options] = splitArguments(givenArgs, givenOptions ?? undefined);
  const given = options.stdio ?? (options.silent ? "pipe" : "inherit");
  const stdio = typeof given === "string" ? [given, given, given, "ipc"] : checkArray("options.stdio", given);
  if (!stdio.includes("ipc")) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, "ERR_CHILD_PROCESS_IPC_REQUIRED", message);
  }
  const words = [...(options.execArgv ?? inheritedOptions()), path, ...args];
  return spawn(options.execPath || process.execPath, words, { ...options, stdio, shell: false });
}

module.exports = { fork, spawn };
