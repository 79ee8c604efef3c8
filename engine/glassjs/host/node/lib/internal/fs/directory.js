// `opendir` and its `Dir`, which has the whole listing from the start and so holds nothing open.
"use strict";

const { checkFunction, checkInteger, codedError } = require("binding/errors");
const binding = require("binding/fs");
const { complete } = require("binding/loop");
const { optionsOf, pathOf } = require("internal/fs/arguments");
const { list } = require("internal/fs/entries");

/** With no callback, a promise. */
function later(action, callback) {
  if (callback === undefined) return new Promise((resolve) => complete(resolve, action()));
  checkFunction("callback", callback);
  return void later(action).then((result) => complete(callback, null, result), (error) => complete(callback, error));
}

class Dir {
  #path;
  #entries; // the next one last; null once it is closed

  constructor(entries, path) {
    this.#entries = entries.reverse();
    this.#path = path;
  }

  get path() {
    return this.#path;
  }

  #checkOpen() {
    if (this.#entries === null) throw codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
  }

  readSync() {
    this.#checkOpen();
    return this.#entries.pop() ?? null;
  }

  closeSync() {
    this.#checkOpen();
    this.#entries = null;
  }

  read(callback) {
    return later(() => this.readSync(), callback);
  }

  close(callback) {
    return later(() => this.closeSync(), callback);
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read()) !== null; ) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }
}

function opendir(given, options) {
  const [path, { bufferSize = 32, encoding, recursive }] = [pathOf(given), optionsOf(options)];
  checkInteger("options.bufferSize", bufferSize, 1, 2 ** 32 - 1);
  return new Dir(list(binding.opendir, path, { encoding, recursive, withFileTypes: true }), path);
}

module.exports = { Dir, opendir };
