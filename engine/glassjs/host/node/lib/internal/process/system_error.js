// The short form of a system error, which Node uses for processes and pipes.
"use strict";

const { systemError } = require("binding/errors");

/** As in "kill ESRCH". */
function briefError(code, syscall) {
  return Object.assign(new Error(`${syscall} ${code}`), { errno: systemError(code, syscall).errno, code, syscall });
}

module.exports = { briefError };
