// node:readline/promises.
"use strict";

const { checkBoolean, checkInteger, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { abortErrorOf, checkSignal } = require("internal/abort");
const { sequences } = require("internal/readline/cursor");
const { InterfaceBase, ask } = require("internal/readline/interface");

class Interface extends InterfaceBase {
  question(query, options) {
    return new Promise((resolve, reject) => {
      const signal = checkSignal("options.signal", options?.signal);
      if (signal?.aborted) throw abortErrorOf(signal);
      ask(this, query, signal, resolve, () => reject(abortErrorOf(signal)));
    });
  }

  _complete(text, callback) {
    new Promise((resolve) => resolve(this.completer(text))).then((result) => callback(null, result), callback);
  }
}

/** Collects movements of the cursor, to write them all at once. */
class Readline {
  #stream;
  #autoCommit;
  #pending = "";

  constructor(stream, options = undefined) {
    if (!require("internal/stream/status").isWritable(stream)) {
      throw invalidArgument("stream", "an instance of Writable", stream);
    }
    this.#stream = stream;
    this.#autoCommit = checkBoolean("options.autoCommit", options?.autoCommit ?? false);
  }

  #add(sequence) {
    if (!this.#autoCommit) this.#pending += sequence;
    else if (sequence !== "") nextTick(() => this.#stream.write(sequence));
    return this;
  }

  cursorTo(x, y = undefined) {
    return this.#add(
      sequences.cursorTo(checkInteger("x", x), y === undefined || y === null ? y : checkInteger("y", y)),
    );
  }

  moveCursor(dx, dy) {
    return dx || dy ? this.#add(sequences.moveCursor(checkInteger("dx", dx), checkInteger("dy", dy))) : this;
  }

  clearLine(direction) {
    return this.#add(sequences.clearLine(checkInteger("dir", direction, -1, 1)));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    return new Promise((resolve) => {
      this.#stream.write(this.#pending, resolve);
      this.rollback();
    });
  }

  rollback() {
    this.#pending = "";
    return this;
  }
}

function createInterface(...values) {
  return new Interface(...values);
}

module.exports = { Interface, Readline, createInterface };
