// `TransformStream`: a writable and a readable web stream, in which a write waits until the readable side wants more.
"use strict";

const { codedError, invalidArgument } = require("binding/errors");
const { checkConstructedByLibrary, defineInterface } = require("internal/web_idl");
const {
  Notice,
  algorithmOf,
  attachSlots,
  instanceWith,
  invalidState,
  methodOf,
  slotsGetter,
  strategyOf,
} = require("internal/web_stream/base");
const { ReadableStream } = require("internal/web_stream/readable");
const { ReadableSlots } = require("internal/web_stream/readable_slots");
const { WritableStream } = require("internal/web_stream/writable");
const { WritableSlots } = require("internal/web_stream/writable_slots");

class TransformSlots {
  backpressure = new Notice(); // pending while there is some
  #finishing = null; // the promise of the transformer's `flush` or `cancel`, of which only one runs

  constructor(transformer, writableStrategy, readableStrategy) {
    const algorithm = (name) => algorithmOf(transformer, "transformer", name);
    const [flush, cancel] = [algorithm("flush"), algorithm("cancel")];
    this.transform =
      transformer.transform === undefined ? async (chunk) => this.enqueue(chunk) : algorithm("transform");
    this.controller = instanceWith(TransformStreamDefaultController, this);
    const sink = {
      write: (chunk) => this.#write(chunk),
      close: () =>
        this.#finish(
          () => flush(this.controller),
          this.output,
          () => this.output.requestClose(),
        ),
      abort: (reason) =>
        this.#finish(
          () => cancel(reason),
          this.output,
          () => this.output.error(reason),
        ),
    };
    const source = {
      pull: () => this.#pull(),
      cancel: (reason) =>
        this.#finish(
          () => cancel(reason),
          this.input,
          () => this.#failInput(reason),
        ),
    };
    this.input = new WritableSlots(sink, strategyOf(writableStrategy, 1));
    this.output = new ReadableSlots(source, strategyOf(readableStrategy, 0));
    this.writable = instanceWith(WritableStream, this.input);
    this.readable = instanceWith(ReadableStream, this.output);
  }

  #write(chunk) {
    const transform = () => {
      if (this.input.state === "erroring") throw this.input.storedError;
      return this.transform(chunk, this.controller).catch((error) => {
        this.error(error);
        throw error;
      });
    };
    return this.backpressure.isPending ? this.backpressure.promise.then(transform) : transform();
  }

  #pull() {
    this.backpressure.fulfil();
    this.pulled = new Notice();
    return this.pulled.promise;
  }

  #finish(algorithm, otherSide, passOn) {
    const onSuccess = () => {
      if (otherSide.state === "errored") throw otherSide.storedError;
      passOn();
    };
    const onFailure = (error) => {
      this.error(error);
      throw error;
    };
    return (this.#finishing ??= algorithm().then(onSuccess, onFailure));
  }

  enqueue(chunk) {
    if (!this.output.isOpen) throw invalidState("Unable to enqueue");
    try {
      this.output.enqueue(chunk);
    } catch (error) {
      this.#failInput(error);
      throw error;
    }
    if (this.output.wantsChunk || this.backpressure.isPending) return;
    this.backpressure = new Notice();
    this.pulled?.fulfil();
  }

  #failInput(error) {
    this.input.error(error);
    this.backpressure.fulfil();
  }

  error(error) {
    this.output.error(error);
    this.#failInput(error);
  }

  terminate() {
    this.output.requestClose();
    this.#failInput(invalidState("TransformStream has been terminated"));
  }
}

const slotsOf = slotsGetter(TransformSlots, "TransformStream");

class TransformStream {
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    if (Object(transformer) !== transformer) throw invalidArgument("transformer", "of type object", transformer);
    for (const name of ["readableType", "writableType"]) {
      if (transformer[name] === undefined) continue;
      const message = `The property 'transformer.${name}' is invalid. Received '${transformer[name]}'`;
      throw codedError(RangeError, "ERR_INVALID_ARG_VALUE", message);
    }
    const slots = new TransformSlots(transformer, writableStrategy, readableStrategy);
    const started = Promise.withResolvers();
    attachSlots(this, slots);
    slots.input.begin(started.promise);
    slots.output.begin(started.promise);
    started.resolve(methodOf(transformer, "transformer", "start")?.(slots.controller));
  }

  get readable() {
    return slotsOf(this).readable;
  }

  get writable() {
    return slotsOf(this).writable;
  }
}

class TransformStreamDefaultController {
  constructor() {
    checkConstructedByLibrary();
  }

  get desiredSize() {
    return slotsOf(this).output.desiredSize;
  }

  enqueue(chunk = undefined) {
    slotsOf(this).enqueue(chunk);
  }

  error(reason = undefined) {
    slotsOf(this).error(reason);
  }

  terminate() {
    slotsOf(this).terminate();
  }
}

defineInterface(TransformStream, (stream) => {
  return { readable: stream.readable, writable: stream.writable, backpressure: slotsOf(stream).backpressure.isPending };
});
defineInterface(TransformStreamDefaultController, []);

module.exports = { TransformStream, TransformStreamDefaultController };
