// `fromWeb` and `toWeb`: a stream of Node's in front of a web stream, and the other way round.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkObject, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { AbortError } = require("internal/abort");
const errors = require("internal/stream/errors");
const { destroyAny, finished } = require("internal/stream/finished");
const status = require("internal/stream/status");
const streams = require("stream");
const web = require("stream/web");

const ignore = () => {};

function checkWeb(name, stream, kind) {
  if (!(stream instanceof web[kind])) throw invalidArgument(name, `an instance of ${kind}`, stream);
  return stream;
}

/** Calls back in a tick, so that what the callback throws is not a rejection. */
function callbackAfter(promise, callback) {
  promise.then(() => nextTick(callback), (error) => nextTick(callback, error ?? new AbortError()));
}

/** A stream of Node's that reads from the one web stream and writes to the other. Either may be missing. */
function fromWeb(Kind, readable, writable, options) {
  const [reader, writer] = [readable?.getReader(), writable?.getWriter()];
  const { highWaterMark, encoding, objectMode, decodeStrings, allowHalfOpen = false, signal } = options;
  const stream = new Kind({ highWaterMark, encoding, objectMode, decodeStrings, allowHalfOpen, signal });
  const fail = (error) => destroyAny(stream, error);
  if (reader) {
    stream._read = () => reader.read().then(({ value, done }) => stream.push(done ? null : value), fail);
    reader.closed.catch(fail);
  }
  if (writer) {
    stream._write = (chunk, _, callback) => callbackAfter(writer.ready.then(() => writer.write(chunk)), callback);
    stream._final = (callback) => callbackAfter(writer.close(), callback);
    writer.closed.then(() => stream.writableEnded || fail(errors.prematureClose()), fail);
  }
  stream._destroy = (error, callback) => {
    const isWriting = writer && status.isWritable(writable);
    const endings = [reader?.cancel(error), isWriting && (error ? writer.abort(error) : writer.close())];
    Promise.allSettled(endings).then(() => nextTick(callback, error));
  };
  return stream;
}

function readableFromWeb(readable, options = {}) {
  checkWeb("readableStream", readable, "ReadableStream");
  return fromWeb(streams.Readable, readable, undefined, checkObject("options", options));
}

function writableFromWeb(writable, options = {}) {
  checkWeb("writableStream", writable, "WritableStream");
  return fromWeb(streams.Writable, undefined, writable, checkObject("options", options));
}

function duplexFromWeb(pair, options = {}) {
  const readable = checkWeb("pair.readable", checkObject("pair", pair).readable, "ReadableStream");
  const writable = checkWeb("pair.writable", pair.writable, "WritableStream");
  return fromWeb(streams.Duplex, readable, writable, checkObject("options", options));
}

/** To a web stream, a close that comes too early is an abort. */
function webError(error) {
  return error?.code === "ERR_STREAM_PREMATURE_CLOSE" ? new AbortError(undefined, { cause: error }) : error;
}

function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== "object") {
    throw invalidArgument("streamReadable", "an stream.Readable", stream);
  }
  let isCancelled = false;
  function start(controller) {
    finished(stream, { writable: false }, (error) => {
      if (error) controller.error(webError(error));
      else if (!isCancelled) controller.close();
    });
    stream.pause().on("data", (chunk) => {
      if (isCancelled) return;
      controller.enqueue(chunk instanceof Buffer && !stream.readableObjectMode ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) stream.pause();
    });
  }
  function cancel(reason) {
    isCancelled = true;
    destroyAny(stream, reason);
  }
  const size = stream.readableObjectMode ? undefined : (chunk) => chunk.length;
  const strategy = options.strategy ?? { highWaterMark: stream.readableHighWaterMark, size };
  return new web.ReadableStream({ start, pull: () => void stream.resume(), cancel }, strategy);
}

function writableToWeb(stream) {
  if (!status.hasWritableSide(stream)) throw invalidArgument("streamWritable", "an stream.Writable", stream);
  const ended = Promise.withResolvers();
  let drained = null;
  ended.promise.catch(ignore);
  const sink = {
    start(controller) {
      stream.on("drain", () => drained?.resolve());
      finished(stream, { readable: false }, (failure) => {
        const error = webError(failure);
        for (const wait of [drained, ended]) wait?.[error ? "reject" : "resolve"](error);
        if (error || !sink.isClosing) controller.error(error ?? new AbortError());
      });
    },
    write(chunk) {
      if (stream.write(chunk instanceof ArrayBuffer && !stream.writableObjectMode ? Buffer.from(chunk) : chunk)) return;
      drained = Promise.withResolvers();
      return drained.promise;
    },
    close() {
      sink.isClosing = true;
      stream.end();
      return ended.promise;
    },
    abort: (reason) => destroyAny(stream, reason),
  };
  return new web.WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

function duplexToWeb(duplex) {
  if (!duplex?._readableState || !duplex._writableState) throw invalidArgument("duplex", "an stream.Duplex", duplex);
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex) };
}

module.exports = { duplexFromWeb, duplexToWeb, readableFromWeb, readableToWeb, writableFromWeb, writableToWeb };
