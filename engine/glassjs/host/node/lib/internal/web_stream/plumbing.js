// What moves chunks between web streams: `pipeTo`, `tee` and `ReadableStream.from`.
"use strict";

const { codedError, invalidArgument } = require("binding/errors");
const { queueMicrotask } = require("binding/loop");
const { checkSignal, whenAborted } = require("internal/abort");
const { SLOTS, ignore, invalidState, strategyOf } = require("internal/web_stream/base");
const { ReadableSlots, ReaderSlots } = require("internal/web_stream/readable_slots");
const { WritableSlots, WriterSlots } = require("internal/web_stream/writable_slots");

class Pipe {
  outcome = Promise.withResolvers();
  #isShuttingDown = false;
  #lastWrite = Promise.resolve();
  #stopWatchingSignal = ignore;

  constructor(source, target, options) {
    this.source = source;
    this.target = target;
    this.reader = new ReaderSlots(source);
    this.writer = new WriterSlots(target);
    this.abort = options.preventAbort ? ignore : (error) => target.abort(error);
    this.cancel = options.preventCancel ? ignore : (error) => source.cancel(error);
    this.close = options.preventClose ? ignore : () => this.#closeTarget();
    source.isDisturbed = true;
  }

  start(signal) {
    const { source, target } = this;
    const stopBoth = (error) =>
      Promise.all([
        target.state === "writable" && this.abort(error),
        source.state === "readable" && this.cancel(error),
      ]);
    const onAbort = () => this.#shutDown(stopBoth, signal.reason);
    if (signal?.aborted) return onAbort();
    this.#stopWatchingSignal = whenAborted(signal, onAbort);
    if (source.state === "errored") return this.#shutDown(this.abort, source.storedError);
    if (target.state === "errored") return this.#shutDown(this.cancel, target.storedError);
    if (source.state === "closed") return this.#shutDown(this.close);
    if (target.isClosing || target.state === "closed") {
      return this.#shutDown(this.cancel, invalidState("Destination WritableStream is closed"));
    }
    this.reader.closed.promise.then(
      () => this.#shutDown(this.close),
      (error) => this.#shutDown(this.abort, error),
    );
    this.writer.closed.promise.catch((error) => this.#shutDown(this.cancel, error));
    return this.#awaitRoom();
  }

  #awaitRoom() {
    this.writer.ready.promise.then(() => this.#isShuttingDown || this.source.read(this.#request), ignore);
  }

  // The write waits for a microtask, so that the sink never runs inside the source's `enqueue`.
  #request = {
    chunk: (chunk) => {
      this.#lastWrite = Promise.resolve()
        .then(() => {
          const written = this.target.write(chunk);
          this.#awaitRoom();
          return written;
        })
        .catch(ignore);
    },
    close: ignore,
    error: ignore,
  };

  #closeTarget() {
    const { target } = this;
    if (target.isClosing || target.state === "closed") return undefined;
    return target.state === "errored" ? Promise.reject(target.storedError) : target.close();
  }

  /** Lets the chunks that were read be written, does the action, and unlocks. `failure` is an error or nothing. */
  async #shutDown(action, ...failure) {
    if (this.#isShuttingDown) return;
    this.#isShuttingDown = true;
    let errors = failure;
    for (let awaited; awaited !== this.#lastWrite && this.target.state === "writable" && !this.target.isClosing;) {
      await (awaited = this.#lastWrite);
    }
    try {
      await action(...failure);
    } catch (error) {
      errors = [error];
    }
    this.writer.release();
    this.reader.release();
    this.#stopWatchingSignal();
    if (errors.length > 0) this.outcome.reject(errors[0]);
    else this.outcome.resolve();
  }
}

function pipe(source, name, destination, options) {
  const target = destination?.[SLOTS];
  if (!(target instanceof WritableSlots)) throw invalidArgument(name, "an instance of WritableStream", destination);
  const signal = checkSignal("options.signal", options.signal);
  if (source.reader !== null) throw invalidState("The ReadableStream is locked");
  if (target.writer !== null) throw invalidState("The WritableStream is locked");
  const link = new Pipe(source, target, options);
  link.start(signal);
  return link.outcome.promise;
}

/** Two streams that each get every chunk. The source is cancelled when both are. */
function tee(source) {
  const reader = new ReaderSlots(source);
  const cancelled = Promise.withResolvers();
  const reasons = [];
  let cancellations = 0;
  let isReading = false;
  let readsAgain = false;

  function deliver(chunk) {
    readsAgain = false;
    branches[0].enqueue(chunk);
    branches[1].enqueue(source.isBytes ? chunk.slice() : chunk);
    isReading = false;
    if (readsAgain) pull();
  }

  const request = {
    // An error of the source takes a microtask to reach the branches, and a chunk must not overtake it.
    chunk: (chunk) => queueMicrotask(() => deliver(chunk)),
    close() {
      for (const branch of branches) branch.requestClose();
      cancelled.resolve();
    },
    error: ignore,
  };

  async function pull() {
    readsAgain = isReading;
    if (isReading) return;
    isReading = true;
    source.read(request);
  }

  const branches = [0, 1].map((index) => {
    function cancel(reason) {
      reasons[index] = reason;
      if (++cancellations === 2) cancelled.resolve(source.cancel(reasons));
      return cancelled.promise;
    }
    const branch = new ReadableSlots({ pull, cancel }, strategyOf(undefined, source.isBytes ? 0 : 1));
    branch.isBytes = source.isBytes;
    return branch.begin();
  });
  reader.closed.promise.catch((error) => {
    for (const branch of branches) branch.error(error);
    cancelled.resolve();
  });
  return branches;
}

function checkResult(method, result) {
  if (Object(result) === result) return result;
  throw invalidState(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

function fromIterable(iterable) {
  const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
  if (typeof open !== "function") throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", `${iterable} must be iterable`);
  const isAsync = open === iterable[Symbol.asyncIterator];
  const iterator = open.call(iterable);
  const source = {
    async pull() {
      const result = checkResult("next", await iterator.next());
      if (result.done) slots.requestClose();
      else slots.enqueue(isAsync ? result.value : await result.value);
    },
    async cancel(reason) {
      if (iterator.return !== undefined && iterator.return !== null)
        checkResult("return", await iterator.return(reason));
    },
  };
  const slots = new ReadableSlots(source, strategyOf(undefined, 0));
  return slots.begin();
}

module.exports = { fromIterable, pipe, tee };
