// node:tty. Many packages want only `isatty`, so the streams load when they are first read.
"use strict";

const { isTerminal } = require("binding/terminal");
const { defineLazy } = require("binding/lazy");

exports.isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && isTerminal(fd);
defineLazy(exports, "internal/tty/read_stream", ["ReadStream"]);
defineLazy(exports, "internal/tty/write_stream", ["WriteStream"]);
