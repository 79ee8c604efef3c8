// The check that both of a terminal's streams make of their descriptor.
"use strict";

const { codedError } = require("binding/errors");
const { isatty } = require("tty");

function checkTerminal(fd) {
  if (fd !== (fd | 0) || fd < 0) {
    throw codedError(RangeError, "ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
  }
  if (!isatty(fd)) throw codedError(Error, "ERR_TTY_INIT_FAILED", `TTY initialization failed: ${fd} is no terminal`);
  return fd;
}

module.exports = { checkTerminal };
