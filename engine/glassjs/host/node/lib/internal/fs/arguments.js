// Reading the arguments of `fs`. A value that cannot be honoured is refused before any file is touched.
"use strict";

const { checkBoolean, checkInteger, invalidArgument, invalidValue } = require("binding/errors");

const LARGEST_INT32 = 2 ** 31 - 1;
const STANDARD_PATHS = { __proto__: null, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };
const FLAGS = "r rs sr r+ rs+ sr+ w wx xw w+ wx+ xw+ a ax xa as sa a+ ax+ xa+ as+ sa+".split(" ");

/** A string or bytes. */
function pathOf(given, name = "path") {
  const isUrl = typeof given === "object" && given?.href && given.protocol;
  const path = isUrl ? require("url").fileURLToPath(given) : given;
  if (typeof path !== "string" && !(path instanceof Uint8Array)) {
    throw invalidArgument(name, "of type string or an instance of Buffer or URL", path);
  }
  if (path.includes(typeof path === "string" ? "\0" : 0)) {
    throw invalidValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  }
  return path;
}

const textOf = (path) => (typeof path === "string" ? path : require("binding/buffer").Buffer.from(path).toString());
const descriptorOf = (fd) => checkInteger("fd", fd, 0, LARGEST_INT32);

/** A descriptor or a path. The standard streams are the host's, under their paths too. */
function fileOf(given) {
  if (typeof given === "number") return descriptorOf(given);
  const path = pathOf(given);
  return STANDARD_PATHS[path.length < 12 ? textOf(path) : ""] ?? path;
}

/** A string in place of the options is the encoding. */
function optionsOf(given) {
  if (given === undefined || given === null || typeof given === "function") return {};
  if (typeof given !== "string" && typeof given !== "object") {
    throw invalidArgument("options", "one of type string or object", given);
  }
  const options = typeof given === "string" ? { encoding: given } : given;
  const { encoding, signal } = options;
  if (
    encoding &&
    encoding !== "utf8" &&
    encoding !== "buffer" &&
    !require("binding/buffer").Buffer.isEncoding(encoding)
  ) {
    throw invalidValue("encoding", encoding, "is invalid encoding");
  }
  if (signal !== undefined) require("internal/abort").checkSignal("options.signal", signal);
  return options;
}

const booleanOption = (options, name, usual = false) =>
  options?.[name] === undefined ? usual : checkBoolean(`options.${name}`, options[name]);

/** A number, or octal digits. */
function modeOf(given, usual = undefined) {
  const mode = given ?? usual;
  if (typeof mode === "string" && !/^[0-7]+$/.test(mode)) {
    throw invalidValue("mode", mode, "must be a 32-bit unsigned integer or an octal string");
  }
  return checkInteger("mode", typeof mode === "string" ? parseInt(mode, 8) : mode, 0, 2 ** 32 - 1);
}

function flagsOf(given, usual) {
  const flags = given ?? usual;
  if (typeof flags === "number") return checkInteger("flags", flags, -LARGEST_INT32 - 1, LARGEST_INT32);
  if (!FLAGS.includes(flags)) throw invalidValue("flags", flags);
  const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require("fs").constants;
  const bitsFor = (letter, bits) => (flags.includes(letter) ? bits : 0);
  const access = flags.includes("+") ? O_RDWR : flags.includes("r") ? O_RDONLY : O_WRONLY;
  const creation = bitsFor("w", O_CREAT | O_TRUNC) | bitsFor("a", O_CREAT | O_APPEND) | bitsFor("x", O_EXCL);
  return access | creation | bitsFor("s", O_SYNC);
}

function bytesOf(name, data, encoding) {
  if (typeof data === "string") return require("binding/buffer").Buffer.from(data, encoding || "utf8");
  if (ArrayBuffer.isView(data)) return data;
  throw invalidArgument(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

function secondsOf(time, name = "time") {
  if (typeof time === "string" && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (time instanceof Date) return time.getTime() / 1000;
  throw invalidArgument(name, "an instance of Date or an Time in seconds", time);
}

const ownersOf = (uid, gid) => [checkInteger("uid", uid, -1, 2 ** 32 - 1), checkInteger("gid", gid, -1, 2 ** 32 - 1)];

/** The binding gives a name as text, or as a Buffer if it is wanted in any other encoding than UTF-8. */
const wantsBytes = (encoding) => Boolean(encoding) && encoding !== "utf8";
const encoded = (name, encoding) =>
  typeof name === "string" || encoding === "buffer" ? name : name.toString(encoding);

/** Of `access` and `copyFile`. */
const threeBitsOf = (mode) => checkInteger("mode", mode ?? 0, 0, 7);

module.exports = {
  booleanOption,
  bytesOf,
  descriptorOf,
  encoded,
  fileOf,
  flagsOf,
  modeOf,
  optionsOf,
  ownersOf,
  pathOf,
  secondsOf,
  textOf,
  threeBitsOf,
  wantsBytes,
};
