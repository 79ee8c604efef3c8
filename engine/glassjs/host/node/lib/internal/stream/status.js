// Questions about any stream: ours, a package's copy, one of the oldest kind, an HTTP message or a web stream.
// An answer is null or undefined where the object does not tell.
"use strict";

// A web stream has these, as the methods `(stream) => Promise` and `(stream, error)`, and the getter of its state.
const WEB_CLOSED = Symbol("closed promise");
const WEB_FAIL = Symbol("fail");
const WEB_STATE = Symbol("state"); // "readable", "writable", "erroring", "errored" or "closed"
const WEB_DISTURBED = Symbol("disturbed");

const has = (object, method) => typeof object?.[method] === "function";

function isNodeStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return has(value, "on") && (has(value, "write") || has(value, "pipe"));
}

function hasReadableSide(stream) {
  if (!has(stream, "pipe") || !has(stream, "on")) return false;
  return !stream._writableState || (Boolean(stream._readableState) && stream._readableState.readable !== false);
}

function hasWritableSide(stream) {
  return (
    has(stream, "write") && has(stream, "on") && (!stream._readableState || stream._writableState?.writable !== false)
  );
}

const isWebReadable = (value) => !isNodeStream(value) && has(value, "getReader") && has(value, "pipeThrough");
const isWebWritable = (value) => !isNodeStream(value) && has(value, "getWriter") && has(value, "abort");
const isWebTransform = (value) =>
  !isNodeStream(value) && isWebReadable(value?.readable) && isWebWritable(value.writable);
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebTransform(value);
const isIterable = (value) => has(value, Symbol.asyncIterator) || has(value, Symbol.iterator);
const isClientRequest = (stream) => has(stream, "setHeader") && has(stream, "abort");

function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed);
}

/** Unless `strictly`, a side that has ended and is empty counts, though it has not yet emitted its last event. */
function hasFinishedWriting(stream, strictly = true) {
  const state = stream._writableState;
  if (stream.writableFinished === true) return true;
  return Boolean(state && !state.errored && (state.finished || (!strictly && state.ended && state.length === 0)));
}

function hasFinishedReading(stream, strictly = true) {
  const state = stream._readableState;
  return Boolean(state && !state.errored && (state.endEmitted || (!strictly && state.ended && state.length === 0)));
}

function isReadable(stream) {
  if (stream?.[WEB_STATE] !== undefined && isWebReadable(stream)) return stream[WEB_STATE] === "readable";
  if (typeof stream?.readable !== "boolean") return null;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasFinishedReading(stream);
}

function isWritable(stream) {
  if (stream?.[WEB_STATE] !== undefined && isWebWritable(stream)) return stream[WEB_STATE] === "writable";
  if (typeof stream?.writable !== "boolean") return null;
  return !isDestroyed(stream) && hasWritableSide(stream) && stream.writable && stream.writableEnded !== true;
}

function errorOf(stream) {
  return stream._writableState?.errored || stream._readableState?.errored || stream.errored || null;
}

function isErrored(stream) {
  if (stream?.[WEB_STATE] !== undefined) return stream[WEB_STATE] === "errored";
  return Boolean(stream && errorOf(stream));
}

function isDisturbed(stream) {
  return Boolean(stream?.[WEB_DISTURBED] ?? (stream?.readableDidRead || stream?.readableAborted));
}

module.exports = {
  WEB_CLOSED,
  WEB_DISTURBED,
  WEB_FAIL,
  WEB_STATE,
  errorOf,
  hasFinishedReading,
  hasFinishedWriting,
  hasReadableSide,
  hasWritableSide,
  isClientRequest,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isNodeStream,
  isReadable,
  isWebReadable,
  isWebStream,
  isWebTransform,
  isWebWritable,
  isWritable,
};
