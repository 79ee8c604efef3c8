// node:fs/promises: the promise form of each operation on a path.
"use strict";

const { constants } = require("fs");
const { withPromise } = require("internal/fs/asynchronous");
const { FileHandle, descriptorOf } = require("internal/fs/file_handle");
const { OPERATIONS, named } = require("internal/fs/operations");

for (const [file, names] of OPERATIONS) {
  if (file === "internal/fs/descriptors") continue;
  for (const name of names) exports[name] = named(name, (...values) => withPromise(file, name, values));
}

/** The data may also be an iterable or a stream, which is written piece by piece. */
async function writeWhole(name, file, data, options) {
  const isIterable = data?.[Symbol.asyncIterator] !== undefined || data?.[Symbol.iterator] !== undefined;
  if (!isIterable || typeof data === "string" || ArrayBuffer.isView(data)) {
    return withPromise("internal/fs/contents", name, [descriptorOf(file), data, options]);
  }
  const { encoding, flag, flush, mode, signal } = require("internal/fs/arguments").optionsOf(options);
  if (signal?.aborted) throw require("internal/abort").abortErrorOf(signal);
  const handle = file instanceof FileHandle ? file : await open(file, flag ?? (name === "writeFile" ? "w" : "a"), mode);
  try {
    for await (const piece of data)
      await withPromise("internal/fs/contents", name, [handle.fd, piece, { encoding, signal }]);
    if (flush) await handle.sync();
  } finally {
    if (handle !== file) await handle.close();
  }
  return undefined;
}

async function open(path, flags, mode) {
  return new FileHandle(await withPromise("internal/fs/descriptors", "open", [path, flags, mode]));
}

Object.assign(exports, {
  open,
  readFile: async (file, options) => withPromise("internal/fs/contents", "readFile", [descriptorOf(file), options]),
  writeFile: (file, data, options) => writeWhole("writeFile", file, data, options),
  appendFile: (file, data, options) => writeWhole("appendFile", file, data, options),
  realpath: (...values) => withPromise("internal/fs/entries", "nativeRealpath", values),
  watch: (path, options) => require("internal/fs/watchers").changesOf(path, options),
  constants,
});
