// node:os.
"use strict";

const { checkInteger, notSupported } = require("binding/errors");
const binding = require("binding/os");
const process = require("process");
const { defineLazy } = require("binding/lazy");

const isWindows = process.platform === "win32";
const checkPid = (pid) => checkInteger("pid", pid, -(2 ** 31), 2 ** 31 - 1);

function tmpdir() {
  const { TEMP, TMP, TMPDIR, SystemRoot } = process.env;
  if (isWindows) return (TEMP || TMP || `${SystemRoot}\\temp`).replace(/(?<=[^:])\\$/, "");
  return (TMPDIR || TMP || TEMP || "/tmp").replace(/(?<=.)\/$/, "");
}

function userInfo(options) {
  const user = { __proto__: null, ...binding.user() };
  user.shell ??= null;
  if (!options?.encoding) return user;
  const { Buffer } = require("binding/buffer");
  for (const key of ["username", "homedir", "shell"].filter((name) => user[name] !== null)) {
    const bytes = Buffer.from(user[key]);
    user[key] = options.encoding === "buffer" ? bytes : bytes.toString(options.encoding);
  }
  return user;
}

function networkInterfaces() {
  const interfaces = {};
  for (const [name, address] of binding.addresses()) (interfaces[name] ??= []).push(address);
  return interfaces;
}

function getPriority(pid = 0) {
  if (isWindows) throw notSupported("os.getPriority on Windows");
  return binding.getPriority(checkPid(pid));
}

function setPriority(pid, priority) {
  if (isWindows) throw notSupported("os.setPriority on Windows");
  if (priority === undefined) binding.setPriority(0, checkInteger("priority", pid, -20, 19));
  else binding.setPriority(checkPid(pid), checkInteger("priority", priority, -20, 19));
}

const texts = {
  arch: () => process.arch,
  availableParallelism: () => binding.parallelism(),
  endianness: () => (binding.isLittleEndian ? "LE" : "BE"),
  freemem: () => binding.memory()[1],
  homedir: () => process.env[isWindows ? "USERPROFILE" : "HOME"] ?? binding.user().homedir,
  hostname: () => binding.uname().hostname,
  machine: () => binding.uname().machine,
  platform: () => process.platform,
  release: () => binding.uname().release,
  tmpdir,
  totalmem: () => binding.memory()[0],
  type: () => binding.uname().type,
  uptime: () => binding.uptime(),
  version: () => binding.uname().version,
};
for (const ask of Object.values(texts)) ask[Symbol.toPrimitive] = () => ask(); // `${os.platform}` works in Node

Object.assign(exports, texts, {
  EOL: isWindows ? "\r\n" : "\n",
  devNull: isWindows ? "\\\\.\\nul" : "/dev/null",
  cpus: () => binding.cpus(),
  loadavg: () => binding.loadavg(),
  getPriority,
  setPriority,
  networkInterfaces,
  userInfo,
});
defineLazy(exports, "internal/os_constants", ["constants"]);
