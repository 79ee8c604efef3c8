// `Writable`: one chunk at a time goes to `_write`, and the rest wait in a queue whose size gives the backpressure.
"use strict";

const { Buffer, isPlainBuffer } = require("binding/buffer");
const { nextTick } = require("binding/loop");
const {
  SideState,
  Stream,
  callHook,
  defineMembers,
  eitherSide,
  failStream,
  inherit,
  lifecycle,
  noteError,
  setUpStream,
} = require("internal/stream/base");
const errors = require("internal/stream/errors");

const ignore = () => {};

class WritableState extends SideState {
  constructor(options, stream, isDuplex) {
    super(options, isDuplex && "writable");
    if (!Buffer.isEncoding(this.defaultEncoding)) throw errors.unknownEncoding(this.defaultEncoding);
    this.decodeStrings = options?.decodeStrings !== false;
    this.buffered = []; // of { chunk, encoding, callback }
    this.corked = 0;
    this.writing = false;
    this.writelen = 0;
    this.writecb = null;
    this.onwrite = (error) => wrote(stream, this, error);
    this.bufferProcessing = false;
    this.pendingcb = 0; // callbacks still to be called before "finish"
    this.acknowledgement = null; // for the writes that have ended synchronously in this tick
    this.needDrain = false;
    this.ending = false;
    this.finalCalled = false;
    this.prefinished = false;
    this.finished = false;
    this.endCallbacks = [];
  }

  getBuffer() {
    return this.buffered.slice();
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  // A duplex stream that an older package has made by calling both constructors has its readable side already.
  this._writableState = new WritableState(options, this, Object.hasOwn(this, "_readableState"));
  setUpStream(this, options, WRITABLE_HOOKS, startWriting);
}

const WRITABLE_HOOKS = ["write", "writev", "final"];

function startWriting(stream) {
  const state = stream._writableState;
  if (!state.writing) writeBuffered(stream, state);
  finishIfDone(stream, state, false);
}

/** Gives whether there is room for more, or the error of a write that comes too late. */
function write(stream, given, givenEncoding, callback) {
  const state = stream._writableState;
  let [chunk, encoding] = [given, givenEncoding || state.defaultEncoding];
  if (chunk === null) throw errors.nullValue();
  if (!state.objectMode) {
    if (givenEncoding && encoding !== "buffer" && !Buffer.isEncoding(encoding)) throw errors.unknownEncoding(encoding);
    if (typeof chunk !== "string" || state.decodeStrings) [chunk, encoding] = [toBuffer(chunk, encoding), "buffer"];
  }
  const error = state.ending ? errors.writeAfterEnd() : state.destroyed ? errors.destroyed("write") : null;
  if (error !== null) {
    nextTick(callback, error);
    failStream(stream, error, true);
    return error;
  }
  const size = state.objectMode ? 1 : chunk.length;
  state.pendingcb++;
  state.length += size;
  if (state.writing || state.corked || state.errored || !state.constructed) {
    state.buffered.push({ chunk, encoding, callback });
  } else {
    beginWrite(state, size, callback);
    stream._write(chunk, encoding, state.onwrite);
    state.sync = false;
  }
  const hasRoom = state.length < state.highWaterMark;
  state.needDrain ||= !hasRoom;
  return hasRoom && !state.errored && !state.destroyed;
}

function toBuffer(chunk, encoding) {
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (isPlainBuffer(chunk) || chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw errors.invalidChunk(chunk);
}

function beginWrite(state, size, callback) {
  state.writelen = size;
  state.writecb = callback;
  state.writing = state.sync = true;
}

/** The callback of `_write` and `_writev`. What the program can see of a synchronous one waits for the next tick. */
function wrote(stream, state, error) {
  const callback = state.writecb;
  const isSync = state.sync;
  if (callback === null) return failStream(stream, errors.multipleCallback());
  state.writing = false;
  state.writecb = null;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    noteError(stream, error);
    return isSync ? nextTick(failWrite, stream, state, error, callback) : failWrite(stream, state, error, callback);
  }
  if (state.buffered.length > 0) writeBuffered(stream, state);
  if (!isSync) return acknowledge(stream, state, { callback, count: 1 });
  if (callback === ignore && !needsAcknowledgement(state)) {
    state.pendingcb--;
    if (state.ending && !state.bufferProcessing) finishIfDone(stream, state, true);
  } else if (state.acknowledgement?.callback === callback) {
    state.acknowledgement.count++;
  } else {
    state.acknowledgement = { callback, count: 1 };
    nextTick(acknowledge, stream, state, state.acknowledgement);
  }
  return undefined;
}

/** For a write without a callback. In object mode nothing waits for the tick, but Node's order of events has it. */
function needsAcknowledgement(state) {
  if (state.acknowledgement !== null) return false;
  return state.objectMode || state.destroyed || (state.needDrain && state.length === 0);
}

function acknowledge(stream, state, acknowledgement) {
  if (state.acknowledgement === acknowledgement) state.acknowledgement = null;
  if (state.needDrain && state.length === 0 && !state.ending && !stream.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  const { callback, count } = acknowledgement;
  for (let index = 0; index < count; index++) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) failBuffered(state);
  finishIfDone(stream, state, true);
}

function failWrite(stream, state, error, callback) {
  state.pendingcb--;
  callback(error);
  failBuffered(state);
  failStream(stream, error);
}

function sizeOf(state, entry) {
  return state.objectMode ? 1 : entry.chunk.length;
}

function failBuffered(state) {
  if (state.writing) return;
  for (const entry of state.buffered.splice(0)) {
    state.length -= sizeOf(state, entry);
    entry.callback(state.errored ?? errors.destroyed("write"));
  }
  for (const callback of state.endCallbacks.splice(0)) callback(state.errored ?? errors.destroyed("end"));
}

function writeBuffered(stream, state) {
  if (state.corked || state.bufferProcessing || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  if (state.buffered.length > 1 && stream._writev) {
    const entries = state.buffered.splice(0);
    const isAwaited = entries.some((entry) => entry.callback !== ignore);
    entries.allBuffers = entries.every((entry) => entry.encoding === "buffer");
    state.pendingcb -= entries.length - 1;
    beginWrite(state, state.length, isAwaited ? (error) => entries.forEach((entry) => entry.callback(error)) : ignore);
    stream._writev(entries, state.onwrite);
    state.sync = false;
  }
  while (state.buffered.length > 0 && !state.writing) {
    const entry = state.buffered.shift();
    beginWrite(state, sizeOf(state, entry), entry.callback);
    if (state.destroyed) state.onwrite(errors.destroyed("write"));
    else stream._write(entry.chunk, entry.encoding, state.onwrite);
    state.sync = false;
  }
  state.bufferProcessing = false;
}

function isDone(state) {
  const isIdle = state.constructed && state.length === 0 && state.buffered.length === 0 && !state.writing;
  const hasFailed = state.destroyed || state.errored || state.errorEmitted || state.closeEmitted;
  return state.ending && isIdle && !state.finished && !hasFailed;
}

/** After `end` and the last write come `_final`, "prefinish", the callbacks of the writes, and "finish". */
function finishIfDone(stream, state, isSync) {
  if (!isDone(state)) return;
  if (!state.finalCalled) {
    state.finalCalled = true;
    if (typeof stream._final === "function") runFinalHook(stream, state);
    else prefinish(stream, state);
  }
  if (state.pendingcb > 0) return;
  if (isSync) {
    state.pendingcb++;
    nextTick(() => (isDone(state) ? finish(stream, state) : state.pendingcb--));
  } else if (isDone(state)) {
    state.pendingcb++;
    finish(stream, state);
  }
}

function prefinish(stream, state) {
  state.prefinished = true;
  stream.emit("prefinish");
}

function runFinalHook(stream, state) {
  let wasCalled = false;
  state.sync = true;
  state.pendingcb++;
  callHook(stream, "_final", [], (error) => {
    if (wasCalled) return failStream(stream, error ?? errors.multipleCallback());
    wasCalled = true;
    state.pendingcb--;
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      failStream(stream, error, state.sync);
    } else if (isDone(state)) {
      prefinish(stream, state);
      state.pendingcb++;
      nextTick(finish, stream, state);
    }
    return undefined;
  });
  state.sync = false;
}

function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit("finish");
  const other = stream._readableState;
  if (state.autoDestroy && (!other || (other.autoDestroy && (other.endEmitted || other.readable === false))))
    stream.destroy();
}

const writableMembers = {
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") return write(this, chunk, null, encoding) === true;
    return write(this, chunk, encoding, typeof callback === "function" ? callback : ignore) === true;
  },

  end(...given) {
    const state = this._writableState;
    const position = given.findIndex((argument) => typeof argument === "function");
    const [chunk, encoding] = position < 0 ? given : given.slice(0, position);
    const outcome = chunk === null || chunk === undefined ? true : write(this, chunk, encoding, ignore);
    let error = typeof outcome === "boolean" ? null : outcome;
    if (state.corked) {
      state.corked = 1;
      this.uncork();
    }
    if (error === null && !state.errored && !state.ending) {
      state.ending = true;
      finishIfDone(this, state, true);
      state.ended = true;
    } else if (position >= 0) {
      error ??= state.finished ? errors.alreadyFinished("end") : state.destroyed ? errors.destroyed("end") : null;
    }
    if (position >= 0 && (error || state.errored || state.finished)) nextTick(given[position], error ?? state.errored);
    else if (position >= 0) state.endCallbacks.push(given[position]);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    if (!state.writing) writeBuffered(this, state);
  },

  setDefaultEncoding(encoding) {
    if (!Buffer.isEncoding(encoding)) throw errors.unknownEncoding(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors.notImplemented("_write()");
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.buffered.length + state.endCallbacks.length > 0) nextTick(failBuffered, state);
    return lifecycle.destroy.call(this, error, callback);
  },

  get writable() {
    const state = this._writableState;
    return (
      Boolean(state) && state.writable !== false && !state.destroyed && !state.errored && !state.ending && !state.ended
    );
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const state = this._writableState;
    return Boolean(state.writable !== false && (state.destroyed || state.errored) && !state.finished);
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain && !state.ending && !eitherSide(this, "destroyed"));
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

inherit(Writable, Stream);
defineMembers(Writable.prototype, lifecycle);
defineMembers(Writable.prototype, writableMembers);
Writable.prototype.pipe = function pipe() {
  failStream(this, errors.cannotPipe());
};

// A duplex stream inherits from Readable, and yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (...values) => require("internal/stream/web_adapters").writableFromWeb(...values),
  toWeb: (...values) => require("internal/stream/web_adapters").writableToWeb(...values),
});

module.exports = { WRITABLE_HOOKS, Writable, WritableState, startWriting, toBuffer, writableMembers };
