// node:fs. Each operation is written once, in internal/fs/, whose files load when one of their operations is called.
// Its exports are plain properties all the same, since packages copy and replace them.
"use strict";

const { constants, exists, isWindows } = require("binding/fs");
const { OPERATIONS, named, runSync } = require("internal/fs/operations");
const { defineLazy } = require("binding/lazy");

const fs = exports;

function defineForms(target, name, file, operation) {
  target[name] = named(name, (...values) => require("internal/fs/asynchronous").withCallback(file, operation, values));
  target[`${name}Sync`] = named(`${name}Sync`, (...values) => runSync(require(file)[operation](...values)));
}

for (const [file, names] of OPERATIONS) {
  for (const name of names) defineForms(fs, name, file, name);
}

const native = {};
defineForms(native, "realpath", "internal/fs/entries", "nativeRealpath");
fs.realpath.native = native.realpath;
fs.realpathSync.native = native.realpathSync;

fs.existsSync = function existsSync(path) {
  try {
    return exists(require("internal/fs/arguments").pathOf(path));
  } catch {
    return false;
  }
};

fs.exists = named("exists", (path, callback) => {
  require("binding/errors").checkFunction("cb", callback);
  require("binding/loop").complete(callback, fs.existsSync(path));
});

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
fs.exists[PROMISIFIED] = (path) => new Promise((resolve) => fs.exists(path, resolve));
for (const name of ["read", "readv", "write", "writev"]) {
  const counted = name.startsWith("read") ? "bytesRead" : "bytesWritten";
  const held = name === "readv" ? "buffers" : "buffer";
  const original = fs[name];
  const promisified = (...values) =>
    new Promise((resolve, reject) => {
      original(...values, (error, count, data) =>
        error ? reject(error) : resolve({ [counted]: count, [held]: data }),
      );
    });
  Object.defineProperty(original, PROMISIFIED, { value: promisified, configurable: true });
}

Object.assign(fs, {
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  watch: (...values) => require("internal/fs/watchers").watch(...values),
  watchFile: (...values) => require("internal/fs/watchers").watchFile(...values),
  unwatchFile: (...values) => require("internal/fs/watchers").unwatchFile(...values),
  openAsBlob(path, options = {}) {
    const { Blob } = require("internal/blob");
    return Promise.resolve(new Blob([fs.readFileSync(path)], { type: options.type }));
  },
  _toUnixTimestamp: (time, name) => require("internal/fs/arguments").secondsOf(time, name),
  constants: Object.setPrototypeOf({ ...constants }, null),
});
if (isWindows || fs.constants.O_SYMLINK === undefined) fs.lchmod = fs.lchmodSync = undefined;
for (const name of ["F_OK", "R_OK", "W_OK", "X_OK"]) fs[name] = fs.constants[name];

defineLazy(fs, "internal/fs/stats", ["Dirent", "Stats"]);
defineLazy(fs, "internal/fs/directory", ["Dir"]);
defineLazy(fs, "internal/fs/streams", ["ReadStream", "WriteStream", "FileReadStream", "FileWriteStream"]);
Object.defineProperty(fs, "promises", { get: () => require("fs/promises"), enumerable: true, configurable: true });
