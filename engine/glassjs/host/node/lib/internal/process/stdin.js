// `process.stdin`. It is made as this file loads, so that to read the property changes nothing.
"use strict";

const { isTerminal } = require("binding/terminal");

exports.stdin = isTerminal(0) ? new (require("tty").ReadStream)(0) : new (require("internal/pipe").InputStream)(0);
