// One duplex stream in front of other things: `Duplex.from`, `stream.compose` and `stream.duplexPair`.
"use strict";

const { codedError, invalidArgument, invalidValue } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { AbortError } = require("internal/abort");
const { Duplex } = require("internal/stream/duplex");
const errors = require("internal/stream/errors");
const { destroyAny, finished } = require("internal/stream/finished");
const { from } = require("internal/stream/iteration");
const { Readable } = require("internal/stream/readable");
const status = require("internal/stream/status");
const { Writable } = require("internal/stream/writable");

const BODIES =
  "of type function or an instance of Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, " +
  "or Promise or { readable, writable } pair";

/** What is written goes to `input`, and what is read comes from `output`. Either may be missing. */
function joinSides(input, output) {
  const [writable, readable] = [
    Boolean(input && status.isWritable(input)),
    Boolean(output && status.isReadable(output)),
  ];
  const modes = { writableObjectMode: input?.writableObjectMode, readableObjectMode: output?.readableObjectMode };
  const duplex = new Duplex({ ...modes, writable, readable });
  let resumeWriting = null;
  const resume = () => {
    const callback = resumeWriting;
    resumeWriting = null;
    callback?.();
  };
  if (writable) {
    finished(input, { readable: false }, (error) => (error ? duplex.destroy(error) : resume()));
    input.on("drain", resume);
    duplex._write = (chunk, encoding, callback) =>
      input.write(chunk, encoding) ? callback() : (resumeWriting = callback);
    duplex._final = (callback) => {
      resumeWriting = callback;
      input.end();
    };
  }
  if (readable) {
    let isWanted = false;
    const forward = () => {
      for (let chunk; isWanted && (chunk = output.read()) !== null;) isWanted = duplex.push(chunk);
    };
    finished(output, { writable: false }, (error) => (error ? duplex.destroy(error) : duplex.push(null)));
    output.on("readable", forward);
    duplex._read = () => {
      isWanted = true;
      forward();
    };
  }
  duplex._destroy = (given, callback) => {
    const isComplete = (!writable || duplex.writableFinished) && (!readable || duplex.readableEnded);
    const error = given ?? (isComplete ? null : new AbortError());
    if (error) for (const side of [input, output]) destroyAny(side, error);
    callback(error);
  };
  return duplex;
}

/** A function of an async iterable of what is written, which gives an iterable of what is read, or a promise. */
function fromFunction(body, name) {
  const controller = new (require("internal/abort_controller").AbortController)();
  const input = new (require("internal/stream/duplex").PassThrough)({ objectMode: true, highWaterMark: 1 });
  input.once("error", (error) => controller.abort(error));
  const result = body(input[Symbol.asyncIterator](), { signal: controller.signal });
  if (status.isIterable(result)) return joinSides(input, from(Readable, result));
  if (typeof result?.then !== "function")
    throw errors.invalidResult("Iterable, AsyncIterable or AsyncFunction", name, result);
  const duplex = joinSides(input, null);
  const finishInput = duplex._final;
  const done = result.then((value) => {
    if (value !== undefined && value !== null) throw errors.invalidResult("nully", "body", value);
    input.resume(); // the function may have returned before the end of its input
  });
  done.catch((error) => duplex.destroy(error));
  duplex._final = (callback) =>
    finishInput(() =>
      done.then(
        () => nextTick(callback),
        () => {},
      ),
    );
  return duplex;
}

function nodeSide(side, Kind) {
  return status.isWebStream(side) ? Kind.fromWeb(side, { objectMode: true }) : side;
}

function duplexFrom(body, name) {
  const [canRead, canWrite] = [status.hasReadableSide(body), status.hasWritableSide(body)];
  if (canRead && canWrite) return body;
  if (status.isNodeStream(body)) return joinSides(canWrite && body, canRead && body);
  if (status.isWebReadable(body)) return joinSides(null, nodeSide(body, Readable));
  if (status.isWebWritable(body)) return joinSides(nodeSide(body, Writable), null);
  if (typeof body === "function") return fromFunction(body, name);
  if (body?.[Symbol.toStringTag] === "Blob") return duplexFrom(body.arrayBuffer(), name);
  if (status.isIterable(body)) return from(Duplex, body, { writable: false });
  if (typeof body?.readable === "object" || typeof body?.writable === "object") {
    const sideOf = (side, Kind) => side && duplexFrom(nodeSide(side, Kind), name);
    return joinSides(sideOf(body.writable, Writable), sideOf(body.readable, Readable));
  }
  if (typeof body?.then !== "function") throw invalidArgument(name, BODIES, body);
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  const give = (value) => {
    if (value !== undefined && value !== null) duplex.push(value);
    duplex.push(null);
  };
  body.then(give, (error) => duplex.destroy(error));
  return duplex;
}

function compose(...bodies) {
  if (bodies.length === 0) throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "streams" argument must be specified');
  const streams = bodies.map((body, index) =>
    status.isNodeStream(body) && bodies.length > 1 ? body : duplexFrom(body, `streams[${index}]`),
  );
  if (streams.length === 1) return streams[0];
  streams.forEach((stream, index) => {
    if (index < streams.length - 1 && !status.isReadable(stream))
      throw invalidValue(`streams[${index}]`, bodies[index], "must be readable");
    if (index > 0 && !status.isWritable(stream))
      throw invalidValue(`streams[${index}]`, bodies[index], "must be writable");
  });
  const [first, last] = [streams[0], streams.at(-1)];
  const duplex = joinSides(first, last);
  const finishInput = duplex._final;
  let isFlushed = false;
  let afterFlush = null;
  if (finishInput) duplex._final = (callback) => finishInput(() => (isFlushed ? callback() : (afterFlush = callback)));
  require("internal/stream/pipeline").runPipeline(streams, (error) => {
    isFlushed = true;
    if (error || (!duplex.readable && !finishInput)) duplex.destroy(error);
    else afterFlush?.();
  });
  return duplex;
}

/** Two duplex streams, each of which reads what is written to the other. */
function duplexPair(options) {
  const pair = [new Duplex(options), new Duplex(options)];
  const held = [null, null]; // the callback of the write that each side has yet to read
  pair.forEach((side, index) => {
    const other = pair[1 - index];
    side._read = () => {
      const callback = held[index];
      held[index] = null;
      callback?.();
    };
    side._write = (chunk, encoding, callback) => {
      if (chunk.length === 0) return nextTick(callback);
      held[1 - index] = callback;
      return other.push(chunk);
    };
    side._final = (callback) => {
      other.on("end", callback);
      other.push(null);
    };
  });
  return pair;
}

module.exports = { compose, duplexFrom, duplexPair };
