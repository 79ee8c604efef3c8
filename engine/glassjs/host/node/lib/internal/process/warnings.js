// `process.emitWarning`, and the listener that prints warnings.
"use strict";

const { checkString, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const process = require("process");

const hasOption = (option) => process.execArgv.includes(option);
const isDeprecation = (warning) => warning.name === "DeprecationWarning";

/** After the message come a type, a code and the function to leave out of the stack, which may come early. */
function readOptions(rest) {
  if (typeof rest[0] === "object" && rest[0] !== null && !Array.isArray(rest[0])) return rest[0];
  const end = rest.findIndex((value) => typeof value === "function");
  const [type, code] = end < 0 ? rest : rest.slice(0, end);
  return { type, code, ctor: rest[end] };
}

function makeWarning(message, { type, code, ctor, detail }) {
  if (typeof message !== "string") throw invalidArgument("warning", "of type string or an instance of Error", message);
  const warning = new Error(message);
  warning.name = (type !== undefined && checkString("type", type)) || "Warning";
  if (code !== undefined) warning.code = checkString("code", code);
  if (typeof detail === "string") warning.detail = detail;
  Error.captureStackTrace(warning, ctor);
  return warning;
}

function emitWarning(given, ...rest) {
  const warning = given instanceof Error ? given : makeWarning(given, readOptions(rest));
  if (isDeprecation(warning) && (process.noDeprecation || hasOption("--no-deprecation"))) return;
  nextTick(() => {
    if (isDeprecation(warning) && process.throwDeprecation) throw warning;
    process.emit("warning", warning);
  });
}

function print(warning) {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === "1" || hasOption("--no-warnings")) return;
  const isTraced = process.traceProcessWarnings || (isDeprecation(warning) && process.traceDeprecation);
  const code = warning.code ? `[${warning.code}] ` : "";
  const detail = typeof warning.detail === "string" ? `\n${warning.detail}` : "";
  require("console").error(`${code}${isTraced ? warning.stack : warning}${detail}`);
}

module.exports = { emitWarning, print };
