// `Readable`: `_read` pushes chunks into a queue up to the high-water mark. A flowing stream emits them as "data"; a
// paused one says "readable", and waits for `read`.
"use strict";

const { Buffer, isPlainBuffer } = require("binding/buffer");
const { outOfRange } = require("binding/errors");
const { nextTick } = require("binding/loop");
const {
  SideState,
  Stream,
  defineMembers,
  failStream,
  inherit,
  lifecycle,
  setUpStream,
} = require("internal/stream/base");
const errors = require("internal/stream/errors");

const LARGEST_READ = 2 ** 30;

const NO_PIPES = [];

class ReadableState extends SideState {
  constructor(options, stream, isDuplex) {
    super(options, isDuplex && "readable");
    if (!Buffer.isEncoding(this.defaultEncoding)) throw errors.unknownEncoding(this.defaultEncoding);
    this.buffer = [];
    this.pipes = [];
    this.blockedPipes = NO_PIPES; // the targets whose "drain" is awaited; the list is replaced, never changed
    this.flowing = null; // until something has asked for the data
    this.paused = null; // as the program has said, whatever listens
    this.reading = false;
    this.readingMore = false;
    this.resumeScheduled = false;
    this.needReadable = false;
    this.emittedReadable = false;
    this.readableListening = false;
    this.dataEmitted = false;
    this.endEmitted = false;
    this.decoder = options?.encoding ? newDecoder(options.encoding) : null;
    this.encoding = this.decoder?.encoding ?? null;
  }

  get pipesCount() {
    return this.pipes.length;
  }
}

function newDecoder(encoding) {
  return new (require("string_decoder").StringDecoder)(encoding);
}

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  this._readableState = new ReadableState(options, this, Boolean(this[IS_DUPLEX]));
  setUpStream(this, options, READABLE_HOOKS, startReading);
}

const IS_DUPLEX = Symbol("is duplex");
const READABLE_HOOKS = ["read"];

function startReading(stream) {
  if (stream._readableState.needReadable) scheduleReadAhead(stream, stream._readableState);
}

// Chunks coming in

function hasRoom(state) {
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

/** A Buffer; or a string, if the stream gives text in that encoding. Undefined for a chunk of another type. */
function normalised(state, chunk, encoding, toFront) {
  if (typeof chunk === "string") {
    const given = encoding || state.defaultEncoding;
    if (given === state.encoding) return chunk;
    const bytes = Buffer.from(chunk, given);
    return toFront && state.encoding ? bytes.toString(state.encoding) : bytes;
  }
  if (isPlainBuffer(chunk) || chunk instanceof Buffer) return chunk;
  return ArrayBuffer.isView(chunk) ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

function receive(stream, given, encoding, toFront) {
  const state = stream._readableState;
  if (given === null) {
    state.reading = false;
    receiveEnd(stream, state);
    return false;
  }
  let chunk = state.objectMode ? given : normalised(state, given, encoding, toFront);
  if (chunk === undefined && given !== undefined) {
    failStream(stream, errors.invalidChunk(given));
    return false;
  }
  const isEmpty = !state.objectMode && !(chunk?.length > 0);
  if (!isEmpty && (toFront ? state.endEmitted : state.ended)) {
    failStream(stream, toFront ? errors.unshiftAfterEnd() : errors.pushAfterEnd());
    return false;
  }
  if (!isEmpty && (state.destroyed || state.errored)) return false;
  if (!toFront) state.reading = false;
  if (!isEmpty && !toFront && state.decoder && chunk instanceof Buffer) chunk = state.decoder.write(chunk);
  if (state.objectMode || chunk?.length > 0) deliver(stream, state, chunk, toFront);
  if (!(isEmpty && toFront)) scheduleReadAhead(stream, state);
  return hasRoom(state);
}

function deliver(stream, state, chunk, toFront) {
  if (state.flowing && state.length === 0 && !state.sync && stream.listenerCount("data") > 0) {
    state.blockedPipes = NO_PIPES;
    state.dataEmitted = true;
    stream.emit("data", chunk);
    return;
  }
  state.length += state.objectMode ? 1 : chunk.length;
  if (toFront) state.buffer.unshift(chunk);
  else state.buffer.push(chunk);
  if (state.needReadable) scheduleReadable(stream, state);
}

function receiveEnd(stream, state) {
  if (state.ended) return;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.objectMode ? 1 : rest.length;
  }
  state.ended = true;
  if (state.sync) return scheduleReadable(stream, state);
  state.needReadable = false;
  state.emittedReadable = true;
  return emitReadable(stream, state);
}

function scheduleReadable(stream, state) {
  state.needReadable = false;
  if (!state.emittedReadable) nextTick(emitReadable, stream, state);
  state.emittedReadable = true;
}

function emitReadable(stream, state) {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  state.needReadable ||= !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream, state);
}

function scheduleReadAhead(stream, state) {
  if (state.readingMore || !state.constructed) return;
  state.readingMore = true;
  nextTick(readAhead, stream, state);
}

/** Fills the queue, for as long as `_read` answers at once. */
function readAhead(stream, state) {
  let before = -1;
  const wantsMore = () => state.length < state.highWaterMark || (state.flowing && state.length === 0);
  while (state.length !== before && !state.ended && !state.reading && wantsMore()) {
    before = state.length;
    stream.read(0);
  }
  state.readingMore = false;
}

// Chunks going out

function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

/** How much a call of `read` can have now. With no size, a flowing stream gives one chunk and a paused one all. */
function availableSize(state, size) {
  if (size <= 0 || state.length === 0) return 0;
  if (state.objectMode) return 1;
  if (Number.isNaN(size)) return state.flowing ? state.buffer[0].length : state.length;
  return size <= state.length ? size : state.ended ? state.length : 0;
}

function takeFromQueue(state, size) {
  const { buffer } = state;
  state.length -= size;
  if (state.objectMode || buffer[0].length === size) return buffer.shift();
  const parts = [];
  for (let missing = size; missing > 0; missing -= parts.at(-1).length) {
    const first = buffer[0];
    parts.push(first.length <= missing ? buffer.shift() : first.slice(0, missing));
    if (first.length > missing) buffer[0] = first.slice(missing);
  }
  return parts.length === 1 ? parts[0] : state.decoder ? parts.join("") : Buffer.concat(parts, size);
}

function callReadHook(stream, state) {
  state.reading = state.sync = true;
  state.needReadable ||= state.length === 0;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    failStream(stream, error);
  }
  state.sync = false;
}

function read(given) {
  const state = this._readableState;
  const wanted = given === undefined ? NaN : Number.isInteger(given) ? given : Number.parseInt(given, 10);
  if (wanted > state.highWaterMark) {
    if (wanted > LARGEST_READ) throw outOfRange("size", "<= 1GiB", wanted);
    state.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
  }
  if (wanted !== 0) state.emittedReadable = false;
  const isDrained = state.ended && state.length === 0;
  if (wanted === 0 && state.needReadable && !hasRoom(state) && !isDrained) {
    scheduleReadable(this, state);
    return null;
  }
  let size = availableSize(state, wanted);
  if (size === 0 && state.ended) {
    if (isDrained) scheduleEnd(this, state);
    return null;
  }
  const wantsMore = state.needReadable || state.length === 0 || state.length - size < state.highWaterMark;
  if (wantsMore && !state.ended && !state.reading && !state.destroyed && !state.errored && state.constructed) {
    callReadHook(this, state);
    if (!state.reading) size = availableSize(state, wanted);
  }
  const chunk = size > 0 ? takeFromQueue(state, size) : null;
  if (size > 0) state.blockedPipes = NO_PIPES;
  else state.needReadable ||= state.length <= state.highWaterMark;
  if (state.length === 0 && !state.ended) state.needReadable = true;
  if (state.length === 0 && state.ended && wanted !== size) scheduleEnd(this, state);
  if (size > 0 && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    this.emit("data", chunk);
  }
  return chunk;
}

function scheduleEnd(stream, state) {
  if (!state.endEmitted) nextTick(emitEnd, stream, state);
}

function emitEnd(stream, state) {
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit("end");
  const other = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) {
    nextTick(() => stream.writable && !stream.writableEnded && !stream.destroyed && stream.end());
  } else if (state.autoDestroy && (!other || (other.autoDestroy && (other.finished || other.writable === false)))) {
    stream.destroy();
  }
}

// The mode follows from the listeners

function startFlowing(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit("resume");
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

function listenForReadable(stream, state) {
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0) scheduleReadable(stream, state);
  else if (!state.reading) nextTick(() => stream.read(0));
}

function reviewListeners(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount("data") > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

function on(name, listener) {
  Stream.prototype.on.call(this, name, listener);
  const state = this._readableState;
  if (name === "data") {
    state.readableListening = this.listenerCount("readable") > 0;
    if (state.flowing !== false) this.resume();
  } else if (name === "readable" && !state.endEmitted && !state.readableListening) {
    listenForReadable(this, state);
  }
  return this;
}

function removeListener(name, listener) {
  Stream.prototype.removeListener.call(this, name, listener);
  if (name === "readable") nextTick(reviewListeners, this);
  return this;
}

/** A method whose code is loaded at its first call. */
function deferred(file, name) {
  return {
    [name](...values) {
      return require(file)[name](this, ...values);
    },
  }[name];
}

inherit(Readable, Stream);
defineMembers(Readable.prototype, lifecycle);
defineMembers(Readable.prototype, {
  read,
  on,
  addListener: on,
  removeListener,
  off: removeListener,
  pipe: deferred("internal/stream/pipe", "pipe"),
  unpipe: deferred("internal/stream/pipe", "unpipe"),
  wrap: deferred("internal/stream/iteration", "wrap"),
  iterator: deferred("internal/stream/iteration", "iterator"),
  [Symbol.asyncIterator]: deferred("internal/stream/iteration", "iterator"),

  _read() {
    throw errors.notImplemented("_read()");
  },

  push(chunk, encoding) {
    return receive(this, chunk, encoding, false);
  },

  unshift(chunk, encoding) {
    return receive(this, chunk, encoding, true);
  },

  setEncoding(encoding) {
    const state = this._readableState;
    state.decoder = newDecoder(encoding);
    state.encoding = state.decoder.encoding;
    const text = state.buffer.map((chunk) => state.decoder.write(chunk)).join("");
    state.buffer = text === "" ? [] : [text];
    state.length = state.objectMode ? state.buffer.length : text.length;
    return this;
  },

  removeAllListeners(...given) {
    Stream.prototype.removeAllListeners.apply(this, given);
    if (given[0] === "readable" || given[0] === undefined) nextTick(reviewListeners, this);
    return this;
  },

  resume() {
    const state = this._readableState;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      if (!state.resumeScheduled) nextTick(startFlowing, this, state);
      state.resumeScheduled = true;
    }
    state.paused = false;
    return this;
  },

  pause() {
    const state = this._readableState;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit("pause");
    }
    state.paused = true;
    return this;
  },

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const state = this._readableState;
    return Boolean(state.readable !== false && (state.destroyed || state.errored) && !state.endEmitted);
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
});

const OPERATORS = "asIndexedPairs compose drop every filter find flatMap forEach map reduce some take toArray";
for (const name of OPERATORS.split(" ")) {
  const value = deferred("internal/stream/operators", name);
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => require("internal/stream/iteration").from(Readable, iterable, options),
  wrap: (source, options) => require("internal/stream/iteration").wrapped(source, options),
  fromWeb: (...values) => require("internal/stream/web_adapters").readableFromWeb(...values),
  toWeb: (...values) => require("internal/stream/web_adapters").readableToWeb(...values),
});

module.exports = { IS_DUPLEX, READABLE_HOOKS, Readable, ReadableState, startReading };
