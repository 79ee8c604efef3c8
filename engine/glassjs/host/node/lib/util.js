// node:util. Most packages want one or two of its functions, so nearly all of them load when they are first read.
"use strict";

const { invalidArgument } = require("binding/errors");
const { defineLazy } = require("binding/lazy");

exports.inherits = function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidArgument("ctor", "of type function", child);
  if (parent === undefined || parent === null) throw invalidArgument("superCtor", "of type function", parent);
  if (parent.prototype === undefined) throw invalidArgument("superCtor.prototype", "of type object", undefined);
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
};

defineLazy(exports, "binding/inspect", ["format", "formatWithOptions", "inspect", "isDeepStrictEqual"]);
defineLazy(exports, "binding/text", ["TextDecoder", "TextEncoder"]);
defineLazy(exports, "internal/util/promises", ["aborted", "callbackify", "promisify"]);
defineLazy(exports, "internal/util/logging", ["debug", "debuglog", "deprecate", "log"]);
defineLazy(exports, "internal/util/text", ["parseEnv", "stripVTControlCharacters", "styleText", "toUSVString"]);
defineLazy(exports, "internal/util/system_errors", ["getSystemErrorMap", "getSystemErrorName"]);
defineLazy(exports, "internal/util/parse_args", ["parseArgs"]);
defineLazy(exports, "internal/util/mime", ["MIMEParams", "MIMEType"]);
defineLazy(exports, "internal/util/type_tests", [
  ...["types", "_extend", "isArray", "isBoolean", "isBuffer", "isDate", "isError", "isFunction", "isNull"],
  ...["isNullOrUndefined", "isNumber", "isObject", "isPrimitive", "isRegExp", "isString", "isSymbol", "isUndefined"],
]);
