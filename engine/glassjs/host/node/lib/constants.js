// node:constants: the numbers of `os`, `fs` and `crypto` in one object.
"use strict";

const { constants, errorsAndSignals } = require("binding/fs");

Object.assign(exports, errorsAndSignals(), constants(), require("internal/crypto/constants").constants);
