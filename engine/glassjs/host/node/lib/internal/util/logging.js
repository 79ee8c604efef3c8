// Messages for developers: deprecation warnings, and the logs that NODE_DEBUG turns on.
"use strict";

const { checkString } = require("binding/errors");

const warnedCodes = new Set();

function deprecate(original, message, code = undefined) {
  if (code !== undefined) checkString("code", code);
  let hasWarned = false;
  function deprecated(...values) {
    const process = require("process");
    if (!hasWarned && !warnedCodes.has(code) && !process.noDeprecation) {
      hasWarned = true;
      if (code !== undefined) warnedCodes.add(code);
      process.emitWarning(message, "DeprecationWarning", code, deprecated);
    }
    return new.target ? Reflect.construct(original, values, new.target) : Reflect.apply(original, this, values);
  }
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, "length", { value: original.length });
}

/** NODE_DEBUG is a list of names, in which `*` stands for any text. */
function isEnabled(section) {
  const patterns = require("process").env.NODE_DEBUG?.toUpperCase().split(",") ?? [];
  return patterns.some((pattern) => new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(section));
}

function debuglog(name, onFirstUse = undefined) {
  const section = `${name}`.toUpperCase();
  const enabled = isEnabled(section);
  function write(...values) {
    if (!enabled) return;
    const { pid, stderr } = require("process");
    stderr.write(`${section} ${pid}: ${require("binding/inspect").format(...values)}\n`);
  }
  let isUsed = false;
  function logger(...values) {
    if (!isUsed && typeof onFirstUse === "function") {
      isUsed = true;
      onFirstUse(write);
    }
    write(...values);
  }
  for (const each of [write, logger]) Object.defineProperty(each, "enabled", { get: () => enabled, enumerable: true });
  return logger;
}

function log(...values) {
  const [, month, day, , time] = new Date().toString().split(" ");
  require("console").log("%s - %s", `${Number(day)} ${month} ${time}`, require("binding/inspect").format(...values));
}

module.exports = { debug: debuglog, debuglog, deprecate, log };
