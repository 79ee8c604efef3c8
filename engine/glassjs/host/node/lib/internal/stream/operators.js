// The methods of a readable stream that treat it as a sequence: `map`, `filter`, `take`, `reduce` and the rest.
"use strict";

const { checkInteger, checkObject, codedError, invalidArgument, invalidValue, outOfRange } = require("binding/errors");
const { abortErrorOf, checkSignal } = require("internal/abort");
const { destroyOnAbort } = require("internal/stream/base");
const { from } = require("internal/stream/iteration");
const { Readable } = require("internal/stream/readable");
const { isIterable, isNodeStream, isWritable } = require("internal/stream/status");

const SKIPPED = Symbol("skipped");

function signalOf(options) {
  return options === undefined || options === null
    ? undefined
    : checkSignal("options.signal", checkObject("options", options).signal);
}

function checkFunction(name, value) {
  if (typeof value !== "function")
    throw invalidArgument(name, "of type function or an instance of AsyncFunction", value);
}

function checkNotAborted(signal) {
  if (signal?.aborted) throw abortErrorOf(signal);
}

async function* chunksOf(stream, signal) {
  checkNotAborted(signal);
  for await (const chunk of signal ? destroyOnAbort(signal, stream) : stream) yield chunk;
}

/** The results of the callback in order, with up to `concurrency` calls under way. */
function results(stream, callback, options) {
  checkFunction("fn", callback);
  const signal = signalOf(options);
  const concurrency = checkInteger("options.concurrency", Math.floor(options?.concurrency ?? 1), 1);
  const window =
    concurrency + checkInteger("options.highWaterMark", Math.floor(options?.highWaterMark ?? concurrency - 1), 0);
  return (async function* generate() {
    const { AbortController, AbortSignal } = require("internal/abort_controller");
    const controller = new AbortController();
    const context = { signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal };
    const queue = []; // of promises
    const waiters = [];
    const changed = () => new Promise((resolve) => waiters.push(resolve));
    const notify = () => waiters.splice(0).forEach((resolve) => resolve());
    let running = 0;
    let isFed = false;

    function enqueue(promise) {
      const settled = () => {
        running--;
        notify();
      };
      running++;
      promise.then(settled, settled);
      queue.push(promise);
      notify();
    }

    async function feed() {
      for await (const chunk of chunksOf(stream, signal)) {
        enqueue((async () => callback(chunk, context))());
        while (!controller.signal.aborted && (running >= concurrency || queue.length >= window)) await changed();
        if (controller.signal.aborted) return;
      }
    }

    feed()
      .catch((error) => enqueue(Promise.reject(error)))
      .finally(() => {
        isFed = true;
        notify();
      });
    try {
      while (queue.length > 0 || !isFed) {
        if (queue.length === 0) {
          await changed();
          continue;
        }
        const result = await queue[0];
        checkNotAborted(signal);
        if (result !== SKIPPED) yield result;
        queue.shift();
        notify();
      }
    } finally {
      controller.abort();
      notify();
    }
  })();
}

function matches(stream, predicate, options, wanted = true) {
  checkFunction("fn", predicate);
  return results(
    stream,
    async (chunk, context) => (Boolean(await predicate(chunk, context)) === wanted ? chunk : SKIPPED),
    options,
  );
}

async function firstOf(iterable) {
  for await (const chunk of iterable) return { chunk };
  return undefined;
}

function countOf(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", given);
  return count;
}

const streamOf = (iterable) => from(Readable, iterable);

module.exports = {
  map: (stream, callback, options) => streamOf(results(stream, callback, options)),
  filter: (stream, predicate, options) => streamOf(matches(stream, predicate, options)),
  find: async (stream, predicate, options) => (await firstOf(matches(stream, predicate, options)))?.chunk,
  some: async (stream, predicate, options) => (await firstOf(matches(stream, predicate, options))) !== undefined,
  every: async (stream, predicate, options) =>
    (await firstOf(matches(stream, predicate, options, false))) === undefined,

  async forEach(stream, callback, options) {
    checkFunction("fn", callback);
    await firstOf(
      results(stream, (chunk, context) => Promise.resolve(callback(chunk, context)).then(() => SKIPPED), options),
    );
  },

  flatMap(stream, callback, options) {
    const lists = results(stream, callback, options);
    return streamOf(
      (async function* flatten() {
        for await (const list of lists) yield* isIterable(list) ? list : [list];
      })(),
    );
  },

  asIndexedPairs(stream, options) {
    const chunks = chunksOf(stream, signalOf(options));
    return streamOf(
      (async function* number(index) {
        for await (const chunk of chunks) yield [index++, chunk];
      })(0),
    );
  },

  drop(stream, count, options) {
    const chunks = chunksOf(stream, signalOf(options));
    return streamOf(
      (async function* dropping(left) {
        for await (const chunk of chunks) if (left-- <= 0) yield chunk;
      })(countOf(count)),
    );
  },

  take(stream, count, options) {
    const chunks = chunksOf(stream, signalOf(options));
    return streamOf(
      (async function* taking(left) {
        for await (const chunk of chunks) {
          if (left-- > 0) yield chunk;
          if (left <= 0) return;
        }
      })(countOf(count)),
    );
  },

  async toArray(stream, options) {
    const chunks = [];
    for await (const chunk of chunksOf(stream, signalOf(options))) chunks.push(chunk);
    return chunks;
  },

  async reduce(stream, reducer, ...rest) {
    checkFunction("reducer", reducer);
    const signal = signalOf(rest[1]);
    let total = rest.length > 0 ? rest[0] : SKIPPED;
    for await (const chunk of chunksOf(stream, signal))
      total = total === SKIPPED ? chunk : await reducer(total, chunk, { signal });
    if (total === SKIPPED)
      throw codedError(TypeError, "ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
    return total;
  },

  compose(stream, next, options) {
    const signal = signalOf(options);
    if (isNodeStream(next) && !isWritable(next)) throw invalidValue("stream", next, "must be writable");
    const composed = require("internal/stream/compose").compose(stream, next);
    return signal ? destroyOnAbort(signal, composed) : composed;
  },
};
