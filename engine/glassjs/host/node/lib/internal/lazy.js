// Exports that load their file when they are first read, so that a module costs only what a program uses of it.
"use strict";

/** `defineLazy(exports, "internal/blob", ["Blob", "File"])`. A program may replace each, as it may a plain property. */
function defineLazy(target, file, names) {
  for (const name of names) {
    const settle = (value) => {
      Reflect.defineProperty(target, name, { value, writable: true });
      return value;
    };
    Object.defineProperty(target, name, {
      get: () => settle(require(file)[name]),
      set: settle,
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { defineLazy };
