// The operations of `fs`, by the file that has them, and their synchronous form.
//
// An operation checks its arguments, and returns one of three things: its result; a `Transfer`, whose system call may
// have to wait; or a `Steps`, which calls back into the program on its way.
"use strict";

const binding = require("binding/fs");

const OPERATIONS = [
  ["internal/fs/contents", "readFile writeFile appendFile"],
  [
    "internal/fs/descriptors",
    "open close read readv write writev fstat fsync fdatasync ftruncate fchmod fchown futimes",
  ],
  ["internal/fs/entries", "access stat lstat statfs readdir readlink realpath"],
  ["internal/fs/changes", "mkdir mkdtemp rename copyFile link symlink unlink rm rmdir truncate"],
  ["internal/fs/changes", "chmod lchmod chown lchown utimes lutimes"],
  ["internal/fs/directory", "opendir"],
  ["internal/fs/copy", "cp"],
].map(([file, names]) => [file, names.split(" ")]);

/** A call of the binding whose first argument is a file, which may be a pipe or a terminal. */
class Transfer {
  constructor(call, values, finish = (result) => result, signal = undefined) {
    this.call = call;
    this.values = values;
    this.finish = finish;
    this.signal = signal;
  }

  perform() {
    return this.finish(binding[this.call](...this.values));
  }
}

/** Its generator yields what a function of the program has returned, and is given the value, awaited if need be. */
class Steps {
  constructor(generator) {
    this.generator = generator;
  }
}

function runSync(operation) {
  if (operation instanceof Transfer) return operation.perform();
  if (!(operation instanceof Steps)) return operation;
  let step = operation.generator.next();
  for (; !step.done; step = operation.generator.next(step.value)) {
    if (step.value instanceof Promise) {
      const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
      throw require("binding/errors").codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
    }
  }
  return step.value;
}

const named = (name, form) => Object.defineProperty(form, "name", { value: name });

module.exports = { OPERATIONS, Steps, Transfer, named, runSync };
