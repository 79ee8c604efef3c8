// The arguments of `spawn` and its kin, checked and put in the form that the binding takes.
"use strict";

const {
  checkBoolean,
  checkInteger,
  checkObject,
  checkString,
  codedError,
  invalidArgument,
  invalidValue,
  notSupported,
  outOfRange,
} = require("binding/errors");
const process = require("process");
const { signalNumber } = require("internal/process/signals");
const { briefError } = require("internal/process/system_error");

const isWindows = process.platform === "win32";
const isAbsent = (value) => value === undefined || value === null;

function checkText(name, text) {
  if (checkString(name, text).includes("\0")) throw invalidValue(name, text, "must be a string without null bytes");
  return text;
}

function checkPath(name, path) {
  if (typeof path?.href === "string") return checkText(name, require("url").fileURLToPath(path));
  if (path instanceof Uint8Array) return checkText(name, require("binding/buffer").Buffer.from(path).toString());
  if (typeof path !== "string") throw invalidArgument(name, "of type string or an instance of Buffer or URL", path);
  return checkText(name, path);
}

/** `args` may be left out. Gives both, as copies. */
function splitArguments(args, options) {
  if (!isAbsent(args) && !Array.isArray(args)) {
    if (typeof args !== "object") throw invalidArgument("args", "of type object", args);
    return [[], { ...args }];
  }
  return [[...(args ?? [])], options === undefined ? {} : { ...checkObject("options", options) }];
}

function throughShell(shell, command) {
  if (shell !== true && typeof shell !== "string") {
    throw invalidArgument("options.shell", "one of type boolean or string", shell);
  }
  const file =
    shell === true ? (isWindows ? process.env.comspec || "cmd.exe" : "/bin/sh") : checkText("options.shell", shell);
  if (!isWindows || !/(^|\\)cmd(\.exe)?$/i.test(file)) return { file, args: [file, "-c", command] };
  return { file, args: [file, "/d", "/s", "/c", `"${command}"`], windowsVerbatimArguments: true };
}

/** `process.env` is passed on without being read, so that its variables stay out of a recording. */
function environmentFor(env) {
  const changes = require("binding/process").environmentChanges(env);
  if (changes === undefined) return { env: environmentOf(env) };
  for (const [name, value] of changes) checkText(`options.env['${name}']`, name + (value ?? ""));
  return { env: changes, inheritsEnv: true };
}

/** As pairs. Inherited properties count, as in Node. */
function environmentOf(env) {
  const pairs = [];
  for (const name in env) {
    const label = `options.env['${name}']`;
    if (env[name] !== undefined) pairs.push([checkText(label, name), checkText(label, `${env[name]}`)]);
  }
  if (!isWindows) return pairs;
  const names = pairs.map(([name]) => name.toUpperCase());
  const needed = ["PATH", "SYSTEMROOT", "TEMP", "USERPROFILE"].filter(
    (name) => !names.includes(name) && process.env[name],
  );
  return [...pairs, ...needed.map((name) => [name, process.env[name]])];
}

/** Gives "pipe", "ipc", "ignore", a descriptor, or a pipe to another child. */
function stdioItem(item, index, isSync) {
  if (isAbsent(item)) return index < 3 ? "pipe" : "ignore";
  if (item === "inherit") return index;
  if (item === "overlapped") return "pipe";
  if (item === "ipc" && isSync) {
    throw codedError(Error, "ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
  }
  if (item === "pipe" || item === "ignore" || item === "ipc") return item;
  const fd = typeof item === "number" ? item : item.fd;
  if (typeof fd === "number") return fd < 0 ? "ignore" : checkInteger("stdio", fd, 0, 2 ** 31 - 1);
  if (typeof item === "string") {
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: '${item}'`;
    throw codedError(TypeError, "ERR_INVALID_SYNC_FORK_INPUT", message);
  }
  if (item instanceof require("internal/pipe").Pipe && !item.destroyed) return item;
  throw item.remotePort === undefined ? invalidValue("stdio", item) : notSupported("A socket in options.stdio");
}

function stdioOf(given, isSync) {
  const isWord = ["pipe", "overlapped", "ignore", "inherit"].includes(given);
  if (!isWord && !Array.isArray(given)) throw invalidValue("stdio", given);
  const length = isWord ? 3 : Math.max(given.length, 3);
  const stdio = Array.from({ length }, (_, index) => stdioItem(isWord ? given : given[index], index, isSync));
  if (stdio.indexOf("ipc") !== stdio.lastIndexOf("ipc")) {
    throw codedError(Error, "ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
  }
  if (isWindows && stdio.some((kind, index) => (index < 3 ? kind === "ipc" : kind !== "ipc" && kind !== "ignore"))) {
    throw notSupported('On Windows, anything in options.stdio but three streams and then "ipc"');
  }
  return stdio.map((kind) => (typeof kind === "object" ? [require("internal/pipe").lendPipe(kind)] : kind));
}

function checkMaxBuffer(maxBuffer) {
  if (isAbsent(maxBuffer) || (typeof maxBuffer === "number" && maxBuffer >= 0)) return maxBuffer ?? Infinity;
  throw outOfRange("options.maxBuffer", "a positive number", maxBuffer);
}

function checkTimeout(timeout) {
  if (isAbsent(timeout) || (Number.isInteger(timeout) && timeout >= 0)) return timeout ?? 0;
  throw outOfRange("timeout", "an unsigned integer", timeout);
}

function launchOf(file, args, options, isSync) {
  if (checkText("file", file) === "") throw invalidValue("file", file, "cannot be empty");
  const words = args.map((word, index) => checkText(`args[${index}]`, `${word}`));
  const optional = (name, check) => (isAbsent(options[name]) ? undefined : check(`options.${name}`, options[name]));
  const checkId = (name, id) => checkInteger(name, id, 0, 2 ** 31 - 1);
  if ((options.serialization ?? "json") !== "json") throw notSupported('options.serialization other than "json"');
  if (isWindows && !isAbsent(options.uid ?? options.gid)) throw briefError("ENOTSUP", "spawn");
  const launch = {
    file,
    args: [file, ...words],
    cwd: optional("cwd", checkPath),
    ...environmentFor(options.env || process.env),
    detached: optional("detached", checkBoolean) ?? false,
    uid: optional("uid", checkId),
    gid: optional("gid", checkId),
    windowsHide: optional("windowsHide", checkBoolean),
    windowsVerbatimArguments: optional("windowsVerbatimArguments", checkBoolean),
    timeout: checkTimeout(options.timeout),
    killSignal: signalNumber(options.killSignal ?? "SIGTERM"),
    ...(options.shell && throughShell(options.shell, [file, ...words].join(" "))),
    stdio: stdioOf(options.stdio ?? "pipe", isSync),
  };
  launch.args[0] = optional("argv0", checkText) ?? launch.args[0];
  return launch;
}

function spawnError(code, syscall, launch) {
  return Object.assign(briefError(code, `${syscall} ${launch.file}`), {
    path: launch.file,
    spawnargs: launch.args.slice(1),
  });
}

module.exports = { checkMaxBuffer, checkPath, checkText, checkTimeout, launchOf, spawnError, splitArguments };
