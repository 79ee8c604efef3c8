// node:http2: only the constants, which packages read as they load.
"use strict";

const { defineLazy } = require("binding/lazy");

defineLazy(exports, "internal/http2_constants", ["constants"]);
exports.sensitiveHeaders = Symbol("nodejs.http2.sensitiveHeaders");
