// `stream.pipeline`: joins streams, iterables and functions, and destroys them all if one fails.
"use strict";

const { checkFunction, codedError, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { AbortError, abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const errors = require("internal/stream/errors");
const { destroyAny, finished } = require("internal/stream/finished");
const status = require("internal/stream/status");

const isPrematureClose = (error) => error?.code === "ERR_STREAM_PREMATURE_CLOSE";

function iterableOf(source) {
  if (status.isWebTransform(source)) return source.readable;
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) return require("internal/stream/iteration").iterator(source);
  throw invalidArgument("val", "an instance of Readable, Iterable, or AsyncIterable", source);
}

async function pumpIntoNodeStream(iterable, target, ends) {
  let failure = null;
  let wake = null;
  const notify = (error) => {
    failure ||= error;
    wake?.();
  };
  async function waitForTarget() {
    if (!failure) await new Promise((resolve) => (wake = resolve));
    if (failure) throw failure;
  }
  target.on("drain", notify);
  const stopWatching = finished(target, { readable: false }, notify);
  try {
    if (target.writableNeedDrain) await waitForTarget();
    for await (const chunk of iterable) if (!target.write(chunk)) await waitForTarget();
    if (ends) {
      target.end();
      await waitForTarget();
    }
  } finally {
    stopWatching();
    target.off("drain", notify);
  }
}

async function pumpIntoWebStream(iterable, target, ends) {
  const writer = (status.isWebTransform(target) ? target.writable : target).getWriter();
  try {
    for await (const chunk of iterable) {
      await writer.ready;
      writer.write(chunk).catch(() => {}); // `ready` and `close` fail with it
    }
    await writer.ready;
    if (ends) await writer.close();
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}

class Pipeline {
  #destroyers = [];
  #cleanUps = []; // of the last stream's listeners, which its reader must not be left with
  #pending = 0;
  #error = undefined;
  #value = undefined;
  #controller = null;

  constructor(callback, options) {
    this.callback = callback;
    this.endsLast = options?.end !== false;
    const signal = checkSignal("options.signal", options?.signal);
    const abort = () => this.#fail(abortErrorOf(signal));
    if (signal?.aborted) nextTick(abort);
    this.stopWatchingSignal = whenAborted(signal, abort);
  }

  /** Gives the last stream. */
  join(stages) {
    let source;
    stages.forEach((stage, index) => {
      const [isFirst, isLast] = [index === 0, index === stages.length - 1];
      const ends = !isLast || this.endsLast;
      if (status.isNodeStream(stage)) this.#guard(stage, !isLast, !isFirst, ends);
      if (isFirst) source = this.#open(stage);
      else if (typeof stage === "function") source = this.#transform(source, stage, index, isLast);
      else source = this.#connect(source, stage, ends, isLast);
    });
    return source;
  }

  /** The first error counts, unless it is only the consequence of another. */
  #fail(error) {
    if (error && (!this.#error || isPrematureClose(this.#error))) this.#error = error;
    if (!this.#error && this.#pending > 0) return;
    for (const destroy of this.#destroyers.splice(0)) destroy(this.#error);
    this.stopWatchingSignal();
    this.#controller?.abort();
  }

  /** Gives the function to call when one more part is done. */
  #part() {
    this.#pending++;
    return (error) => this.#settle(error);
  }

  /** Each failure counts as a part, so after one the callback may come before the last stream has closed. */
  #settle(error) {
    this.#pending--;
    this.#fail(error);
    if (this.#pending !== 0) return;
    if (!this.#error) for (const cleanUp of this.#cleanUps) cleanUp();
    nextTick(this.callback, this.#error, this.#value);
  }

  #await(promise) {
    const done = this.#part();
    promise.then(() => done(), done);
  }

  #guard(stream, isRead, isWritten, ends) {
    const cleanUps = !isRead && status.isReadable(stream) ? this.#cleanUps : [];
    if (ends) {
      let isOver = false;
      stream.on("close", () => (isOver = true));
      cleanUps.push(finished(stream, { readable: isRead, writable: isWritten }, (error) => (isOver = !error)));
      this.#destroyers.push((error) => isOver || destroyAny(stream, error || errors.destroyed("pipe")));
    }
    const onError = (error) => error && error.name !== "AbortError" && !isPrematureClose(error) && this.#settle(error);
    stream.on("error", onError);
    cleanUps.push(() => stream.removeListener("error", onError));
  }

  #signalOption() {
    this.#controller ??= new (require("internal/abort_controller").AbortController)();
    return { signal: this.#controller.signal };
  }

  #open(stage) {
    if (typeof stage === "function") {
      const source = stage(this.#signalOption());
      if (!status.isIterable(source)) throw errors.invalidResult("Iterable, AsyncIterable or Stream", "source", source);
      return source;
    }
    const isSource = status.isIterable(stage) || status.hasReadableSide(stage) || status.isWebTransform(stage);
    return isSource ? stage : require("internal/stream/compose").duplexFrom(stage, "body");
  }

  #transform(source, stage, index, isLast) {
    const result = stage(iterableOf(source), this.#signalOption());
    const isAsyncIterable = typeof result?.[Symbol.asyncIterator] === "function";
    if (!isLast && !isAsyncIterable) throw errors.invalidResult("AsyncIterable", `transform[${index - 1}]`, result);
    if (!isLast) return result;
    const output = new (require("internal/stream/duplex").PassThrough)({ objectMode: true });
    if (typeof result?.then === "function") {
      const done = this.#part();
      const keep = (value) => {
        this.#value = value;
        if (value !== undefined && value !== null) output.write(value);
        if (this.endsLast) output.end();
        done();
      };
      result.then(keep, (error) => output.destroy(error ?? new AbortError()).once("error", done));
    } else if (isAsyncIterable || status.isWebTransform(result)) {
      this.#await(pumpIntoNodeStream(iterableOf(result), output, this.endsLast));
    } else {
      throw errors.invalidResult("AsyncIterable or Promise", "destination", result);
    }
    output.on("error", () => {}); // the callback gets it
    this.#destroyers.push((error) => error && output.destroy(error));
    return output;
  }

  #connect(source, stage, ends, isLast) {
    if (status.isWebStream(stage)) {
      this.#await(pumpIntoWebStream(iterableOf(source), stage, ends));
      return stage;
    }
    const target = status.isNodeStream(stage) ? stage : require("internal/stream/compose").duplexFrom(stage, "body");
    if (!status.hasReadableSide(source)) {
      this.#await(pumpIntoNodeStream(iterableOf(source), target, ends));
      return target;
    }
    const stopWatching = this.#pipe(source, target, ends);
    if (isLast && status.isReadable(target)) this.#cleanUps.push(stopWatching);
    return target;
  }

  #pipe(source, target, ends) {
    const [sourceDone, targetDone] = [this.#part(), this.#part()];
    let hasEnded = false;
    const end = () => {
      hasEnded = true;
      target.end();
    };
    target.on("close", () => hasEnded || this.#settle(errors.prematureClose()));
    source.pipe(target, { end: false });
    if (ends && status.hasFinishedReading(source)) nextTick(end);
    else if (ends) source.once("end", end);
    finished(source, { readable: true, writable: false }, (error) => {
      // A source that has closed with its last chunks still queued goes on to its end.
      const state = source._readableState;
      if (!isPrematureClose(error) || !state?.ended || state.errored || state.errorEmitted) sourceDone(error);
      else source.once("end", sourceDone).once("error", sourceDone);
    });
    if (ends) return finished(target, { readable: false, writable: true }, targetDone);
    hasEnded = true;
    targetDone();
    return () => {};
  }
}

function runPipeline(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "streams" argument must be specified');
  return new Pipeline(callback, options).join(stages);
}

function pipeline(...stages) {
  const callback = checkFunction("streams[stream.length - 1]", stages.pop());
  return runPipeline(stages, callback);
}

module.exports = { pipeline, runPipeline };
