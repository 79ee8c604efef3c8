// node:timers. The functions are the globals' own, from host/timers.py.
"use strict";

const { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } = require("binding/loop");

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return require("timers/promises");
  },
};
