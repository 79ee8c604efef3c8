// Between readable streams and iterators: `for await` over a stream, `Readable.from`, and wrapping the oldest streams.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkObject, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { failStream } = require("internal/stream/base");
const errors = require("internal/stream/errors");
const { destroyAny, finished } = require("internal/stream/finished");
const { Readable } = require("internal/stream/readable");

async function* readChunks(stream, options) {
  let wake = null;
  let ending; // null after the end, or the error
  const onReadable = () => wake?.();
  stream.on("readable", onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    ending = error ?? null;
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (ending) throw ending;
      else if (ending === null) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } catch (error) {
    ending ||= error;
    throw error;
  } finally {
    if ((ending || options?.destroyOnReturn !== false) && (ending === undefined || stream._readableState.autoDestroy)) {
      // To stop reading a request must leave its socket open for the response.
      if (typeof stream._abandon === "function") stream._abandon();
      else destroyAny(stream, null);
    } else {
      stream.off("readable", onReadable);
      stopWatching();
    }
  }
}

function iterator(source, options) {
  if (options !== undefined) checkObject("options", options);
  const stream = typeof source.read === "function" ? source : wrapped(source, { objectMode: true });
  return Object.assign(readChunks(stream, options), { stream });
}

function from(Kind, iterable, options) {
  if (typeof iterable === "string" || iterable instanceof Buffer) {
    return new Kind({
      objectMode: true,
      ...options,
      read() {
        this.push(iterable);
        this.push(null);
      },
    });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidArgument("iterable", "an instance of Iterable", iterable);
  const source = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Kind({ objectMode: true, highWaterMark: 1, ...options });
  let isPumping = false;

  async function pump() {
    isPumping = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const { value, done } = isAsync ? await source.next() : source.next();
        if (done) {
          stream.push(null);
          return;
        }
        const chunk = typeof value?.then === "function" ? await value : value;
        if (chunk === null) throw errors.nullValue();
        hasRoom = stream.push(chunk);
      }
      isPumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function close(error) {
    if (error && typeof source.throw === "function") {
      const { value, done } = await source.throw(error);
      await value;
      if (done) return;
    }
    if (typeof source.return === "function") await (await source.return()).value;
  }

  stream._read = () => isPumping || pump();
  stream._destroy = (error, callback) => {
    close(error).then(
      () => nextTick(callback, error),
      (failure) => nextTick(callback, failure || error),
    );
  };
  return stream;
}

/** Has the stream give what a source of the oldest kind emits. */
function wrap(stream, source) {
  let isPaused = false;
  source.on("data", (chunk) => {
    if (stream.push(chunk) || !source.pause) return;
    isPaused = true;
    source.pause();
  });
  source.on("end", () => stream.push(null));
  source.on("error", (error) => failStream(stream, error));
  for (const name of ["close", "destroy"]) source.on(name, () => stream.destroy());
  stream._read = () => {
    if (!isPaused || !source.resume) return;
    isPaused = false;
    source.resume();
  };
  for (const name of Object.keys(source)) {
    if (stream[name] === undefined && typeof source[name] === "function") stream[name] = source[name].bind(source);
  }
  return stream;
}

function wrapped(source, options) {
  const destroy = (error, callback) => {
    destroyAny(source, error);
    callback(error);
  };
  return wrap(
    new Readable({ objectMode: source.readableObjectMode ?? source.objectMode ?? true, ...options, destroy }),
    source,
  );
}

module.exports = { from, iterator, wrap, wrapped };
