// node:constants: the numbers of `os`, `fs` and `crypto` in one object.
"use strict";

const { dlopen, errno, priority, signals } = require("internal/os_constants").constants;

Object.assign(exports, dlopen, errno, priority, signals);
Object.assign(exports, require("binding/fs").constants, require("internal/crypto/constants").constants);
