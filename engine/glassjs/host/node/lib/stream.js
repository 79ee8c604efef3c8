// node:stream. Its parts are in internal/stream/, and each loads when it is first read.
"use strict";

const { invalidArgument } = require("binding/errors");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const { defineLazy } = require("binding/lazy");
const { Stream, destroyOnAbort, getDefaultHighWaterMark, setDefaultHighWaterMark } = require("internal/stream/base");

function addAbortSignal(signal, stream) {
  const { WEB_FAIL, isNodeStream } = require("internal/stream/status");
  if (checkSignal("signal", signal) === undefined)
    throw invalidArgument("signal", "an instance of AbortSignal", signal);
  if (isNodeStream(stream)) return destroyOnAbort(signal, stream);
  if (stream?.[WEB_FAIL] === undefined) {
    throw invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  }
  const abort = () => stream[WEB_FAIL](abortErrorOf(signal));
  if (signal.aborted) abort();
  else whenAborted(signal, abort);
  return stream;
}

/** `util.promisify` of it is the function of the same name in `stream/promises`. */
function withPromiseForm(name, callbackForm) {
  return Object.defineProperty(callbackForm, Symbol.for("nodejs.util.promisify.custom"), {
    get: () => require("stream/promises")[name],
    enumerable: true,
  });
}

Object.assign(Stream, {
  Stream,
  addAbortSignal,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  _isUint8Array: (value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: (view) => require("internal/stream/writable").toBuffer(view),
  destroy: (stream, error) => require("internal/stream/finished").destroyAny(stream, error),
  finished: withPromiseForm("finished", function finished(...values) {
    return require("internal/stream/finished").finished(...values);
  }),
  pipeline: withPromiseForm("pipeline", function pipeline(...values) {
    return require("internal/stream/pipeline").pipeline(...values);
  }),
});
Object.defineProperty(Stream, "promises", {
  get: () => require("stream/promises"),
  enumerable: true,
  configurable: true,
});
defineLazy(Stream, "internal/stream/readable", ["Readable"]);
defineLazy(Stream, "internal/stream/writable", ["Writable"]);
defineLazy(Stream, "internal/stream/duplex", ["Duplex", "PassThrough", "Transform"]);
defineLazy(Stream, "internal/stream/compose", ["compose", "duplexPair"]);
defineLazy(Stream, "internal/stream/status", ["isDestroyed", "isDisturbed", "isErrored", "isReadable", "isWritable"]);

module.exports = Stream;
