// node:readline, the form with callbacks. Its parts are in internal/readline/.
"use strict";

const { checkSignal } = require("internal/abort");
const { defineLazy } = require("binding/lazy");
const { InterfaceBase, ask } = require("internal/readline/interface");

function Interface(...values) {
  if (!(this instanceof Interface)) return new Interface(...values);
  InterfaceBase.apply(this, values);
}

Object.setPrototypeOf(Interface, InterfaceBase);
Object.setPrototypeOf(Interface.prototype, InterfaceBase.prototype);

Object.assign(Interface.prototype, {
  question(query, options, callback) {
    const answer = typeof options === "function" ? options : callback;
    const signal = checkSignal("options.signal", options?.signal);
    if (!signal?.aborted && typeof answer === "function") ask(this, query, signal, answer);
  },

  /** A completer with two parameters takes a callback. */
  _complete(text, callback) {
    if (this.completer.length === 2) this.completer(text, callback);
    else callback(null, this.completer(text));
  },
});

Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")] = function question(query, options) {
  return require("readline/promises").Interface.prototype.question.call(this, query, options);
};

module.exports = {
  Interface,
  createInterface: function createInterface(...values) {
    return new Interface(...values);
  },
  get promises() {
    return require("readline/promises");
  },
};
defineLazy(module.exports, "internal/readline/cursor", ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"]);
defineLazy(module.exports, "internal/readline/keys", ["emitKeypressEvents"]);
