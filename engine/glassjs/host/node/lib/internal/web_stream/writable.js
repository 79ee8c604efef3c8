// The interfaces of a writable web stream: the stream, its writer and its controller.
"use strict";

const { codedError, invalidArgument } = require("binding/errors");
const { WEB_CLOSED, WEB_FAIL, WEB_STATE } = require("internal/stream/status");
const { checkConstructedByLibrary, defineInterface } = require("internal/web_idl");
const {
  SLOTS,
  algorithmOf,
  attachSlots,
  instanceWith,
  invalidState,
  methodOf,
  promiseOf,
  slotsGetter,
  strategyOf,
} = require("internal/web_stream/base");
const { WritableSlots, WriterSlots } = require("internal/web_stream/writable_slots");

const streamSlots = slotsGetter(WritableSlots, "WritableStream");
const writerSlots = slotsGetter(WriterSlots, "WritableStreamDefaultWriter");

function unlockedSlots(stream) {
  if (streamSlots(stream).writer !== null) throw invalidState("WritableStream is locked");
  return stream[SLOTS];
}

function closeOnce(slots) {
  if (slots.isClosing) throw invalidState("Failure closing WritableStream");
  return slots.close();
}

class WritableStream {
  constructor(sink = {}, strategy = undefined) {
    if (Object(sink) !== sink) throw invalidArgument("sink", "of type object", sink);
    if (sink.type !== undefined) {
      throw codedError(RangeError, "ERR_INVALID_ARG_VALUE", `The argument 'type' is invalid. Received '${sink.type}'`);
    }
    const [write, close, abort] = ["write", "close", "abort"].map((name) => algorithmOf(sink, "sink", name));
    const slots = new WritableSlots(
      { write: (chunk) => write(chunk, controller), close, abort },
      strategyOf(strategy, 1),
    );
    const controller = instanceWith(WritableStreamDefaultController, slots);
    attachSlots(this, slots);
    slots.begin(methodOf(sink, "sink", "start")?.(controller));
  }

  get locked() {
    return streamSlots(this).writer !== null;
  }

  abort(reason = undefined) {
    return promiseOf(() => unlockedSlots(this).abort(reason));
  }

  close() {
    return promiseOf(() => closeOnce(unlockedSlots(this)));
  }

  getWriter() {
    return instanceWith(WritableStreamDefaultWriter, new WriterSlots(streamSlots(this)));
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
}

function attachedStream(writer) {
  const { stream } = writerSlots(writer);
  if (stream === null) throw invalidState("Writer is not bound to a WritableStream");
  return stream;
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    const slots = stream?.[SLOTS];
    if (!(slots instanceof WritableSlots)) throw invalidArgument("stream", "an instance of WritableStream", stream);
    attachSlots(this, new WriterSlots(slots));
  }

  get closed() {
    return promiseOf(() => writerSlots(this).closed.promise);
  }

  get desiredSize() {
    return attachedStream(this).desiredSize;
  }

  get ready() {
    return promiseOf(() => writerSlots(this).ready.promise);
  }

  abort(reason = undefined) {
    return promiseOf(() => attachedStream(this).abort(reason));
  }

  close() {
    return promiseOf(() => closeOnce(attachedStream(this)));
  }

  releaseLock() {
    writerSlots(this).release();
  }

  write(chunk = undefined) {
    return promiseOf(() => attachedStream(this).write(chunk));
  }
}

class WritableStreamDefaultController {
  constructor() {
    checkConstructedByLibrary();
  }

  get signal() {
    return streamSlots(this).abortController.signal;
  }

  error(reason = undefined) {
    streamSlots(this).error(reason);
  }
}

defineInterface(WritableStream, (stream) => ({ locked: stream.locked, state: stream[WEB_STATE] }));
defineInterface(WritableStreamDefaultWriter, ["closed", "ready"]);
defineInterface(WritableStreamDefaultController, []);

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
