// `spawnSync`, `execFileSync` and `execSync`.
"use strict";

const { Buffer } = require("binding/buffer");
const binding = require("binding/child_process");
const { invalidArgument } = require("binding/errors");
const { closeHandle, openHandle } = require("binding/loop");
const process = require("process");
const { checkMaxBuffer, checkText, launchOf, spawnError, splitArguments } = require("internal/child_process/options");
const { signalName } = require("internal/process/signals");

function inputOf({ input, encoding }) {
  if (!input || ArrayBuffer.isView(input)) return input || undefined;
  if (typeof input === "string") return Buffer.from(input, encoding === "buffer" ? undefined : encoding);
  throw invalidArgument("options.stdio[0]", "of type string or an instance of Buffer, TypedArray, or DataView", input);
}

function run(launch) {
  const handle = openHandle(() => {});
  try {
    const pid = binding.spawnSync(handle, launch);
    let result;
    while (result === undefined) result = binding.result(handle);
    return { ...result, pid };
  } catch (error) {
    return { error: error.code, pid: 0 };
  } finally {
    closeHandle(handle);
  }
}

function spawnSync(file, givenArgs, givenOptions) {
  const [args, given] = splitArguments(givenArgs, givenOptions);
  const options = { maxBuffer: 1024 * 1024, ...given };
  const launch = {
    ...launchOf(file, args, options, true),
    input: inputOf(options),
    maxBuffer: checkMaxBuffer(options.maxBuffer),
  };
  if (launch.input !== undefined) launch.stdio[0] = "pipe";
  const result = run(launch);
  const output = result.output ? launch.stdio.map(() => null) : null;
  const isText = options.encoding && options.encoding !== "buffer";
  for (const [index, bytes] of result.output ?? []) output[index] = isText ? bytes.toString(options.encoding) : bytes;
  return {
    ...(result.error && { error: spawnError(result.error, "spawnSync", launch) }),
    status: result.status ?? null,
    signal: signalName(result.signal),
    output,
    pid: result.pid,
    stdout: output && output[1],
    stderr: output && output[2],
  };
}

function execFileSync(file, givenArgs, givenOptions) {
  const [args, options] = splitArguments(givenArgs, givenOptions ?? undefined);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const details = result.stderr?.length > 0 ? `\n${result.stderr}` : "";
  throw Object.assign(
    result.error ?? new Error(`Command failed: ${[options.argv0 || file, ...args].join(" ")}${details}`),
    result,
  );
}

function execSync(command, options) {
  const shell = typeof options?.shell === "string" ? options.shell : true;
  return execFileSync(checkText("command", command), { ...options, shell });
}

module.exports = { execFileSync, execSync, spawnSync };
