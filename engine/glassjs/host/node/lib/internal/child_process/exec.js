// `exec` and `execFile`: `spawn`, with the output collected for a callback.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkFunction, codedError } = require("binding/errors");
const { clearTimeout, setTimeout } = require("binding/loop");
const { checkMaxBuffer, checkText, checkTimeout, splitArguments } = require("internal/child_process/options");
const { spawn } = require("internal/child_process/spawn");

const DEFAULTS = { encoding: "utf8", maxBuffer: 1024 * 1024, killSignal: "SIGTERM" };

/** Gives a function for what has come so far. */
function collect(stream, encoding, limit, onOverflow) {
  const chunks = [];
  let size = 0;
  if (Buffer.isEncoding(encoding)) stream.setEncoding(encoding);
  stream.on("data", (chunk) => {
    const room = limit - size;
    size += Buffer.byteLength(chunk, stream.readableEncoding);
    chunks.push(size > limit ? chunk.slice(0, Math.max(room, 0)) : chunk);
    if (size > limit) onOverflow();
  });
  return () => (stream.readableEncoding ? chunks.join("") : Buffer.concat(chunks));
}

function execFile(file, ...rest) {
  const callbackAt = rest.findIndex((value) => typeof value === "function");
  const [givenArgs, givenOptions, misplaced] = callbackAt < 0 ? rest : rest.slice(0, callbackAt);
  if (misplaced !== undefined && misplaced !== null) checkFunction("callback", misplaced);
  const [args, given] = splitArguments(
    givenArgs,
    typeof givenOptions === "string" ? undefined : (givenOptions ?? undefined),
  );
  const options = { ...DEFAULTS, ...given };
  const [limit, timeout] = [checkMaxBuffer(options.maxBuffer), checkTimeout(options.timeout)];
  const child = spawn(file, args, { ...options, stdio: "pipe", timeout: 0 });
  let [failure, isDone] = [null, false];

  function stop(error) {
    failure ??= error;
    child.stdout.destroy();
    child.stderr.destroy();
    child.kill(options.killSignal);
  }

  const timer = timeout > 0 ? setTimeout(stop, timeout, null) : undefined;
  const [stdout, stderr] = ["stdout", "stderr"].map((name) =>
    collect(child[name], options.encoding, limit, () =>
      stop(codedError(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`)),
    ),
  );

  function finish(code, signal) {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    const cmd = [file, ...args].join(" ");
    if (failure === null && code !== 0) {
      failure = Object.assign(new Error(`Command failed: ${cmd}\n${stderr()}`), { code, killed: child.killed, signal });
    }
    if (failure !== null) failure.cmd = cmd;
    rest[callbackAt]?.call(undefined, failure, stdout(), stderr());
  }

  return child.on("close", finish).on("error", (error) => {
    failure = error;
    child.stdout.destroy();
    child.stderr.destroy();
    finish();
  });
}

function exec(command, given, givenCallback) {
  const [options, callback] = typeof given === "function" ? [{}, given] : [{ ...given }, givenCallback];
  options.shell = typeof options.shell === "string" ? options.shell : true;
  return require("child_process").execFile(checkText("command", command), options, callback);
}

/** The promisified form of either. */
function promise(start, values) {
  let settle;
  const promised = new Promise((resolve, reject) => {
    settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
  });
  promised.child = start(...values, settle);
  return promised;
}

module.exports = { exec, execFile, promise };
