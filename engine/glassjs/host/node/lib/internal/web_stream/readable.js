// The interfaces of a readable web stream: the stream, its reader, its controllers and its async iterator.
"use strict";

const { checkInteger, checkObject, codedError, invalidArgument, invalidValue, notSupported } =
  require("binding/errors");
const { WEB_CLOSED, WEB_DISTURBED, WEB_FAIL, WEB_STATE } = require("internal/stream/status");
const { checkConstructedByLibrary, defineInterface } = require("internal/web_idl");
const base = require("internal/web_stream/base");
const { ReadableSlots, ReaderSlots } = require("internal/web_stream/readable_slots");

const { SLOTS, algorithmOf, attachSlots, instanceWith, invalidState, promiseOf, slotsGetter, strategyOf } = base;
const streamSlots = slotsGetter(ReadableSlots, "ReadableStream");
const readerSlots = slotsGetter(ReaderSlots, "ReadableStreamDefaultReader");
const plumbing = () => require("internal/web_stream/plumbing");

function optionsOf(options) {
  return options === undefined || options === null ? {} : checkObject("options", options);
}

function byteStrategyOf(strategy) {
  if (strategy?.size === undefined) return { ...strategyOf(strategy, 0), size: base.byteLengthSize };
  const message = "The property 'strategy.size' is invalid for a byte stream";
  throw codedError(RangeError, "ERR_INVALID_ARG_VALUE", message);
}

class ReadableStream {
  constructor(source = {}, strategy = undefined) {
    if (Object(source) !== source) throw invalidArgument("source", "of type object", source);
    const isBytes = source.type !== undefined;
    if (isBytes && `${source.type}` !== "bytes") throw invalidValue("source.type", source.type);
    const pull = algorithmOf(source, "source", "pull");
    const algorithms = { pull: () => pull(controller), cancel: algorithmOf(source, "source", "cancel") };
    const slots = new ReadableSlots(algorithms, isBytes ? byteStrategyOf(strategy) : strategyOf(strategy, 1));
    const controller = instanceWith(isBytes ? ReadableByteStreamController : ReadableStreamDefaultController, slots);
    const chunkSize = isBytes ? source.autoAllocateChunkSize : undefined;
    slots.chunkSize = chunkSize === undefined ? 0 : checkInteger("source.autoAllocateChunkSize", Number(chunkSize), 1);
    slots.isBytes = isBytes;
    attachSlots(this, slots);
    slots.begin(base.methodOf(source, "source", "start")?.(controller));
  }

  static from(iterable) {
    return instanceWith(ReadableStream, plumbing().fromIterable(iterable));
  }

  get locked() {
    return streamSlots(this).reader !== null;
  }

  cancel(reason = undefined) {
    return promiseOf(() => {
      if (streamSlots(this).reader !== null) throw invalidState("ReadableStream is locked");
      return this[SLOTS].cancel(reason);
    });
  }

  getReader(options = undefined) {
    const { mode } = optionsOf(options);
    if (mode === undefined) return instanceWith(ReadableStreamDefaultReader, new ReaderSlots(streamSlots(this)));
    if (`${mode}` !== "byob") throw invalidValue("options.mode", mode);
    if (!streamSlots(this).isBytes) throw invalidValue("stream", this, "must be a byte stream");
    throw notSupported("a reader of the mode 'byob'");
  }

  pipeThrough(transform, options = undefined) {
    const readable = transform?.readable;
    if (!(readable?.[SLOTS] instanceof ReadableSlots)) {
      throw invalidArgument("transform.readable", "an instance of ReadableStream", readable);
    }
    plumbing().pipe(streamSlots(this), "transform.writable", transform.writable, optionsOf(options)).catch(base.ignore);
    return readable;
  }

  pipeTo(destination, options = undefined) {
    return promiseOf(() => plumbing().pipe(streamSlots(this), "transform.writable", destination, optionsOf(options)));
  }

  tee() {
    return plumbing().tee(streamSlots(this)).map((slots) => instanceWith(ReadableStream, slots));
  }

  values(options = undefined) {
    return iterate(new ReaderSlots(streamSlots(this)), Boolean(optionsOf(options).preventCancel));
  }

  [WEB_CLOSED]() {
    return this[SLOTS].closed.promise;
  }

  [WEB_FAIL](error) {
    this[SLOTS].error(error);
  }

  get [WEB_STATE]() {
    return this[SLOTS].state;
  }

  get [WEB_DISTURBED]() {
    return this[SLOTS].isDisturbed;
  }
}

const ASYNC_ITERATOR_PROTOTYPE = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** Each call waits for the one before it. */
function iterate(reader, preventCancel) {
  let last = null;
  function inTurn(steps) {
    const result = last === null ? steps() : last.then(steps, steps);
    const forget = () => last === result && (last = null);
    result.then(forget, forget);
    return (last = result);
  }
  function next(resolve, reject) {
    const close = () => resolve({ done: true, value: void reader.release() });
    if (reader.stream === null) return close();
    const error = (reason) => reject(reason, reader.release());
    return reader.stream.read({ chunk: (value) => resolve({ value, done: false }), close, error });
  }
  async function finish(value) {
    const cancelled = preventCancel ? undefined : reader.stream?.cancel(value);
    reader.release();
    await cancelled;
    return { done: true, value };
  }
  return {
    __proto__: ASYNC_ITERATOR_PROTOTYPE,
    next: () => inTurn(() => new Promise(next)),
    return: (value) => inTurn(() => finish(value)),
  };
}

function attachedStream(reader) {
  const { stream } = readerSlots(reader);
  if (stream === null) throw invalidState("The reader is not attached to a stream");
  return stream;
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    const slots = stream?.[SLOTS];
    if (!(slots instanceof ReadableSlots)) throw invalidArgument("stream", "an instance of ReadableStream", stream);
    attachSlots(this, new ReaderSlots(slots));
  }

  get closed() {
    return promiseOf(() => readerSlots(this).closed.promise);
  }

  read() {
    return new Promise((resolve, reject) => {
      attachedStream(this).read({
        chunk: (value) => resolve({ value, done: false }),
        close: () => resolve({ value: undefined, done: true }),
        error: reject,
      });
    });
  }

  releaseLock() {
    readerSlots(this).release();
  }

  cancel(reason = undefined) {
    return promiseOf(() => attachedStream(this).cancel(reason));
  }
}

function openSlots(controller) {
  const slots = streamSlots(controller);
  if (slots.isOpen) return slots;
  const isStream = slots.isBytes && !slots.isCloseRequested;
  throw invalidState(`${isStream ? "ReadableStream" : "Controller"} is already closed`);
}

class ReadableStreamDefaultController {
  constructor() {
    checkConstructedByLibrary();
  }

  get desiredSize() {
    return streamSlots(this).desiredSize;
  }

  close() {
    openSlots(this).requestClose();
  }

  enqueue(chunk = undefined) {
    openSlots(this).enqueue(chunk);
  }

  error(error = undefined) {
    streamSlots(this).error(error);
  }
}

/** The bytes are copied where the standard detaches them: Node leaves a small Buffer usable too. */
function enqueueBytes(slots, chunk) {
  if (!ArrayBuffer.isView(chunk)) {
    throw invalidArgument("buffer", "an instance of Buffer, TypedArray, or DataView", chunk);
  }
  if (chunk.byteLength === 0) throw invalidState("chunk ArrayBuffer is zero-length or detached");
  slots.byobRequest = null;
  slots.enqueue(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength).slice());
}

class ReadableByteStreamController {
  constructor() {
    checkConstructedByLibrary();
  }

  /** Memory for the source to fill, while a read waits on a stream that has an `autoAllocateChunkSize`. */
  get byobRequest() {
    const slots = streamSlots(this);
    if (slots.chunkSize > 0 && slots.hasWaitingRead) {
      slots.byobRequest ??= instanceWith(ReadableStreamBYOBRequest, { slots, view: new Uint8Array(slots.chunkSize) });
    }
    return slots.byobRequest ?? null;
  }

  enqueue(chunk) {
    enqueueBytes(openSlots(this), chunk);
  }
}

for (const name of ["desiredSize", "close", "error"]) {
  const descriptor = Object.getOwnPropertyDescriptor(ReadableStreamDefaultController.prototype, name);
  Object.defineProperty(ReadableByteStreamController.prototype, name, descriptor);
}

class ReadableStreamBYOBRequest {
  constructor() {
    checkConstructedByLibrary();
  }

  get view() {
    return this[SLOTS].slots.byobRequest === this ? this[SLOTS].view : null;
  }

  respond(bytesWritten) {
    const { view } = this[SLOTS];
    this.respondWithNewView(view.subarray(0, checkInteger("bytesWritten", bytesWritten, 0, view.length)));
  }

  respondWithNewView(view) {
    const { slots } = this[SLOTS];
    if (slots.byobRequest !== this) throw invalidState("This BYOB request has been invalidated");
    if (slots.state === "closed" && view?.byteLength === 0) slots.byobRequest = null;
    else enqueueBytes(slots, view);
  }
}

defineInterface(ReadableStream, (stream) => {
  return { locked: stream.locked, state: stream[WEB_STATE], supportsBYOB: Boolean(stream[SLOTS].isBytes) };
});
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});
for (const Interface of [ReadableStreamDefaultController, ReadableByteStreamController]) defineInterface(Interface, []);
defineInterface(ReadableStreamDefaultReader, ["closed"]);
defineInterface(ReadableStreamBYOBRequest, ["view"]);

module.exports = {
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
};
