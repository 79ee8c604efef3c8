// `Stream`, and the part of their life that readable and writable streams share: construction, failure and destruction.
//
// Each side of a stream keeps its state in `_readableState` or `_writableState`. Packages read those, so their fields
// have Node's names.
"use strict";

const { checkBoolean, checkInteger, invalidValue } = require("binding/errors");
const { nextTick } = require("binding/loop");
const EventEmitter = require("events");
const { AbortError, abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const errors = require("internal/stream/errors");

const AFTER_CONSTRUCT = Symbol("after construct");
const defaultHighWaterMarks = { bytes: 16 * 1024, objects: 16 };

// The streams are functions and not classes, because older code extends them with `Readable.call(this)`.
function Stream(options) {
  EventEmitter.call(this, options);
}

function inherit(child, parent) {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** Adds methods, which are enumerable, and accessors, which are not. */
function defineMembers(prototype, members) {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const key of Reflect.ownKeys(descriptors)) descriptors[key].enumerable = "value" in descriptors[key];
  Object.defineProperties(prototype, descriptors);
}

inherit(Stream, EventEmitter);

/** The pipe of the oldest kind of stream, which only emits "data" and "end". */
Stream.prototype.pipe = function pipe(target, options) {
  let hasEnded = false;
  const ending = (action) => () => {
    if (!hasEnded) action();
    hasEnded = true;
  };
  const links = [
    [this, "data", (chunk) => target.writable && target.write(chunk) === false && this.pause?.()],
    [target, "drain", () => this.readable && this.resume?.()],
  ];
  if (!target._isStdio && options?.end !== false) {
    links.push([this, "end", ending(() => target.end())], [this, "close", ending(() => target.destroy?.())]);
  }
  const unlink = () => links.forEach(([emitter, name, listener]) => emitter.removeListener(name, listener));
  function fail(error) {
    unlink();
    if (this.listenerCount("error") === 0) this.emit("error", error);
  }
  links.push([this, "error", fail], [target, "error", fail]);
  links.push([this, "end", unlink], [this, "close", unlink], [target, "close", unlink]);
  for (const [emitter, name, listener] of links) emitter[name === "error" ? "prependListener" : "on"](name, listener);
  target.emit("pipe", this);
  return target;
};

/** What the state of either side starts with. In a duplex stream, `side` picks options such as `readableObjectMode`. */
class SideState {
  constructor(options, side) {
    this.objectMode = Boolean(options?.objectMode || (side && options?.[`${side}ObjectMode`]));
    const name = side && (options?.highWaterMark ?? null) === null ? `${side}HighWaterMark` : "highWaterMark";
    this.highWaterMark = options?.[name] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw invalidValue(`options.${name}`, this.highWaterMark);
    }
    this.defaultEncoding = options?.defaultEncoding ?? "utf8";
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.length = 0; // buffered bytes or objects
    this.sync = true; // `_read` or `_write` is on the stack
    this.ended = false;
    this.constructed = true;
    this.destroyed = false;
    this.errored = null;
    this.errorEmitted = false;
    this.closed = false;
    this.closeEmitted = false;
  }
}

function getDefaultHighWaterMark(objectMode) {
  return defaultHighWaterMarks[objectMode ? "objects" : "bytes"];
}

function setDefaultHighWaterMark(objectMode, value) {
  defaultHighWaterMarks[checkBoolean("objectMode", objectMode) ? "objects" : "bytes"] = checkInteger("value", value, 0);
}

function eitherSide(stream, field) {
  return stream._writableState?.[field] || stream._readableState?.[field];
}

function setOnBothSides(stream, field, value) {
  if (stream._writableState) stream._writableState[field] = value;
  if (stream._readableState) stream._readableState[field] = value;
}

function noteError(stream, error) {
  if (!error) return;
  for (const state of [stream._writableState, stream._readableState]) if (state) state.errored ||= error;
}

function emitError(stream, error) {
  if (eitherSide(stream, "errorEmitted")) return;
  setOnBothSides(stream, "errorEmitted", true);
  stream.emit("error", error);
}

function emitClose(stream, error) {
  if (error) emitError(stream, error);
  setOnBothSides(stream, "closeEmitted", true);
  if (eitherSide(stream, "emitClose")) stream.emit("close");
}

/** A failure destroys the stream, unless it has opted out of that. `isSync` puts the event off for a tick. */
function failStream(stream, error, isSync = false) {
  if (eitherSide(stream, "destroyed")) return;
  if (eitherSide(stream, "autoDestroy")) {
    stream.destroy(error);
  } else if (error) {
    noteError(stream, error);
    if (isSync) nextTick(emitError, stream, error);
    else emitError(stream, error);
  }
}

/** Calls a hook such as `_destroy`, whose throw counts as a failure. */
function callHook(stream, name, values, done) {
  try {
    stream[name](...values, done);
  } catch (error) {
    done(error);
  }
}

function runDestroyHook(stream, error, callback) {
  let isDone = false;
  callHook(stream, "_destroy", [error || null], (failure) => {
    if (isDone) return;
    isDone = true;
    noteError(stream, failure);
    setOnBothSides(stream, "closed", true);
    if (typeof callback === "function") callback(failure);
    nextTick(emitClose, stream, failure);
  });
}

function destroy(error, callback) {
  if (eitherSide(this, "destroyed")) {
    if (typeof callback === "function") callback();
    return this;
  }
  noteError(this, error);
  setOnBothSides(this, "destroyed", true);
  if ((this._writableState ?? this._readableState).constructed) runDestroyHook(this, error, callback);
  else this[AFTER_CONSTRUCT] = (failure) => runDestroyHook(this, failure || error, callback);
  return this;
}

/** Takes the options that all streams have, and runs `_construct`. Until that is done, `start` and `_destroy` wait. */
function setUpStream(stream, options, hooks, start) {
  for (const hook of [...hooks, "destroy", "construct"]) {
    if (typeof options?.[hook] === "function") stream[`_${hook}`] = options[hook];
  }
  Stream.call(stream, options);
  if (options?.signal) destroyOnAbort(checkSignal("signal", options.signal), stream);
  if (typeof stream._construct !== "function") return;
  setOnBothSides(stream, "constructed", false);
  let isDone = false;
  function constructed(error) {
    if (isDone) return failStream(stream, error ?? errors.multipleCallback());
    isDone = true;
    setOnBothSides(stream, "constructed", true);
    if (eitherSide(stream, "destroyed")) return stream[AFTER_CONSTRUCT](error);
    return error ? failStream(stream, error, true) : start(stream);
  }
  nextTick(callHook, stream, "_construct", [], (error) => nextTick(constructed, error));
}

function destroyOnAbort(signal, stream) {
  const abort = () => stream.destroy(abortErrorOf(signal));
  if (signal.aborted) abort();
  else require("internal/stream/finished").finished(stream, whenAborted(signal, abort));
  return stream;
}

/** Makes a destroyed stream usable again, as the standard streams and a socket that reconnects need. */
function undestroy() {
  const [readable, writable] = [this._readableState, this._writableState];
  const fresh = {
    constructed: true,
    closed: false,
    closeEmitted: false,
    destroyed: false,
    errored: null,
    errorEmitted: false,
  };
  if (readable) {
    const isOver = readable.readable === false;
    Object.assign(readable, fresh, { reading: false, ended: isOver, endEmitted: isOver });
  }
  if (writable) {
    const isOver = writable.writable === false;
    Object.assign(writable, fresh, {
      finalCalled: false,
      prefinished: false,
      ended: isOver,
      ending: isOver,
      finished: isOver,
    });
  }
}

/** The members that readable and writable streams both have. */
const lifecycle = {
  destroy,
  _undestroy: undestroy,
  _destroy(error, callback) {
    callback(error);
  },
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  async [Symbol.asyncDispose]() {
    const isComplete = this._readableState ? this.readableEnded : this.writableFinished;
    const reason = this.destroyed || isComplete ? null : new AbortError();
    this.destroy(reason);
    await new Promise((resolve, reject) => {
      require("internal/stream/finished").finished(this, (error) =>
        error && error !== reason ? reject(error) : resolve(),
      );
    });
  },
  get destroyed() {
    return Boolean(eitherSide(this, "destroyed"));
  },
  set destroyed(value) {
    setOnBothSides(this, "destroyed", value);
  },
  get closed() {
    return Boolean(eitherSide(this, "closed"));
  },
  get errored() {
    return eitherSide(this, "errored") ?? null;
  },
};

module.exports = {
  SideState,
  Stream,
  callHook,
  defineMembers,
  destroyOnAbort,
  eitherSide,
  failStream,
  getDefaultHighWaterMark,
  inherit,
  lifecycle,
  noteError,
  setDefaultHighWaterMark,
  setUpStream,
};
