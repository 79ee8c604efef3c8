// `console.Console`: a console that writes to the streams that it is given.
"use strict";

const { makeMethods, methodNames } = require("binding/console");
const { checkInteger, checkObject, codedError, invalidValue } = require("binding/errors");

const METHODS = Symbol("methods");
const NAMES = methodNames();
const ignore = () => {};

function checkWritable(name, stream) {
  if (typeof stream?.write === "function") return stream;
  throw codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

function writerTo(stream, ignoresErrors) {
  if (!ignoresErrors) return (text) => stream.write(text);
  const afterWrite = (error) => error && stream.listenerCount?.("error") === 0 && stream.once("error", ignore);
  return (text) => {
    try {
      stream.write(text, afterWrite);
    } catch (error) {
      if (error instanceof RangeError) throw error; // such as a stack overflow, which is not the stream's fault
    }
  };
}

function Console(...given) {
  if (!(this instanceof Console)) return new Console(...given);
  const isPositional = !given[0] || typeof given[0].write === "function";
  const options = isPositional ? { stdout: given[0], stderr: given[1], ignoreErrors: given[2] } : given[0];
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = "auto", groupIndentation = 2 } = options;
  const streams = { stdout: checkWritable("stdout", stdout), stderr: checkWritable("stderr", stderr) };
  if (typeof colorMode !== "boolean" && colorMode !== "auto") throw invalidValue("colorMode", colorMode);
  if (options.inspectOptions !== undefined) checkObject("options.inspectOptions", options.inspectOptions);
  const [writers, inspectOptions] = [{}, {}];
  for (const [name, stream] of Object.entries(streams)) {
    const colors = colorMode === "auto" ? Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? 4) > 2 : colorMode;
    writers[name] = writerTo(stream, ignoreErrors);
    inspectOptions[name] = { colors, ...options.inspectOptions };
    Object.defineProperty(this, `_${name}`, { value: stream, writable: true, configurable: true });
  }
  const methods = makeMethods(writers, inspectOptions, checkInteger("groupIndentation", groupIndentation, 0, 1000));
  Object.defineProperty(this, METHODS, { value: methods });
  for (const name of NAMES) this[name] = this[name].bind(this); // a subclass's own, if it has them
}

for (const name of NAMES) {
  Console.prototype[name] = {
    [name](...values) {
      (this?.[METHODS] ?? require("console"))[name](...values);
    },
  }[name];
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value(instance) {
    const isGlobal = this === Console && instance === require("console");
    return isGlobal || Object.prototype.isPrototypeOf.call(this.prototype, instance);
  },
});

module.exports = { Console };
