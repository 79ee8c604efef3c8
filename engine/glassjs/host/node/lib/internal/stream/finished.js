// `stream.finished`: one callback for when a stream of any kind has ended, failed or closed too early.
"use strict";

const { checkFunction, checkObject, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { AbortError, abortErrorOf, checkSignal, whenAborted } = require("internal/abort");
const errors = require("internal/stream/errors");
const status = require("internal/stream/status");

class Watch {
  #removers = [];
  #callback;

  constructor(stream, callback) {
    this.stream = stream;
    this.#callback = callback;
  }

  listen(emitter, name, listener) {
    emitter.on(name, listener);
    this.#removers.push(() => emitter.removeListener(name, listener));
  }

  /** The listeners stay until `stop`, so that a second error is not an uncaught one. */
  report(...error) {
    const callback = this.#callback;
    this.#callback = null;
    this.stopWatchingSignal?.();
    callback?.apply(this.stream, error);
  }

  stop() {
    this.#callback = null;
    this.stopWatchingSignal?.();
    for (const remove of this.#removers.splice(0)) remove();
  }

  watchSignal(signal) {
    const abort = () => {
      this.report(abortErrorOf(signal));
      this.stop();
    };
    if (signal.aborted) nextTick(abort);
    else this.stopWatchingSignal = whenAborted(signal, abort);
  }
}

function willEmitClose(stream) {
  const state = stream._writableState ?? stream._readableState;
  return state
    ? Boolean(state.autoDestroy && state.emitClose && state.closed === false)
    : stream._willEmitClose === true;
}

function watchNodeStream(watch, stream, options) {
  const [canRead, canWrite] = [status.hasReadableSide(stream), status.hasWritableSide(stream)];
  const [wantsEnd, wantsFinish] = [options.readable ?? canRead, options.writable ?? canWrite];
  const isPending = {
    end: wantsEnd && !status.hasFinishedReading(stream, false),
    finish: wantsFinish && !status.hasFinishedWriting(stream, false),
  };
  const hasSeen = { end: status.hasFinishedReading(stream, false), finish: status.hasFinishedWriting(stream, false) };
  const awaitsClose = willEmitClose(stream) && wantsEnd === canRead && wantsFinish === canWrite;

  const sideEnded = (event, other, isOtherOpen) => () => {
    hasSeen[event] = true;
    isPending[event] = false;
    if (awaitsClose && !stream.destroyed && !isOtherOpen()) return;
    if (!isPending[other]) watch.report();
  };
  const onFinish = sideEnded("finish", "end", () => stream.readable && !wantsEnd);
  const onEnd = sideEnded("end", "finish", () => stream.writable && !wantsFinish);
  function onClose() {
    const error = status.errorOf(stream);
    if (error && typeof error !== "boolean") return watch.report(error);
    const isCutShort =
      (isPending.end && canRead && typeof stream.pause === "function" && !status.hasFinishedReading(stream)) ||
      (isPending.finish && !status.hasFinishedWriting(stream));
    return isCutShort ? watch.report(errors.prematureClose()) : watch.report();
  }

  if (wantsFinish && !stream._writableState && !status.isClientRequest(stream)) {
    // of the oldest kind
    for (const name of ["end", "close"]) watch.listen(stream, name, () => stream.writable || onFinish());
  }
  if (!awaitsClose && typeof stream.aborted === "boolean") watch.listen(stream, "aborted", onClose);
  watch.listen(stream, "end", onEnd);
  watch.listen(stream, "finish", onFinish);
  if (options.error !== false) watch.listen(stream, "error", (error) => watch.report(error));
  watch.listen(stream, "close", onClose);

  const state = stream._writableState ?? stream._readableState;
  const isOver = (wanted, event, isOpen) => !wanted && (!awaitsClose || isOpen(stream)) && hasSeen[event];
  if (state?.closed || stream.closed === true) nextTick(onClose);
  else if (state?.errorEmitted && !awaitsClose) nextTick(onClose);
  else if (isOver(wantsEnd, "finish", status.isReadable) || isOver(wantsFinish, "end", status.isWritable))
    nextTick(onClose);
  else if (
    !awaitsClose &&
    wantsEnd !== wantsFinish &&
    (wantsEnd ? status.isReadable : status.isWritable)(stream) === false
  ) {
    nextTick(onClose);
  }
}

/** Returns a function that removes its listeners. */
function finished(stream, ...rest) {
  const [options, callback] = rest.length === 1 ? [{}, rest[0]] : [rest[0] ?? {}, rest[1]];
  checkObject("options", options);
  const watch = new Watch(stream, checkFunction("callback", callback));
  const signal = checkSignal("options.signal", options.signal);
  if (stream?.[status.WEB_CLOSED] !== undefined) {
    const report = (...error) => nextTick(() => watch.report(...error));
    stream[status.WEB_CLOSED]().then(() => report(), report);
  } else if (status.isNodeStream(stream)) {
    watchNodeStream(watch, stream, options);
  } else {
    throw invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  }
  if (signal) watch.watchSignal(signal);
  return () => watch.stop();
}

/** Destroys a stream of any kind. One that had not finished gets an AbortError, if no other is given. */
function destroyAny(stream, given) {
  if (!stream || status.isDestroyed(stream)) return;
  const error = given || (status.isReadable(stream) || status.isWritable(stream) ? new AbortError() : given);
  if (typeof stream.destroy === "function") stream.destroy(error);
  else if (typeof stream.close === "function") stream.close();
  else {
    nextTick(() => {
      if (error) stream.emit("error", error);
      stream.emit("close");
    });
  }
}

module.exports = { destroyAny, finished };
