// Waiting for the events of an emitter or an EventTarget: `events.once`, `events.on` and `events.addAbortListener`.
"use strict";

const { checkFunction, checkInteger, checkObject, invalidArgument } = require("binding/errors");
const { queueMicrotask } = require("binding/loop");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");

/** A set of listeners that are removed together. */
class Subscriptions {
  #removers = [];

  constructor(source) {
    this.source = source;
    this.isEmitter = typeof source?.on === "function";
    if (!this.isEmitter && typeof source?.addEventListener !== "function") {
      throw invalidArgument("emitter", "an instance of EventEmitter", source);
    }
  }

  add(name, listener) {
    const { source, isEmitter } = this;
    if (isEmitter) source.on(name, listener);
    else source.addEventListener(name, listener);
    this.#removers.push(() =>
      isEmitter ? source.removeListener(name, listener) : source.removeEventListener(name, listener),
    );
  }

  /** An "error" event ends the wait for any other, and so does the signal. */
  addFailures(name, signal, fail) {
    if (this.isEmitter && name !== "error") this.add("error", fail);
    this.#removers.push(whenAborted(signal, () => fail(abortErrorOf(signal))));
  }

  removeAll() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

function signalOf(options) {
  const signal = checkSignal("options.signal", checkObject("options", options).signal);
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

async function once(emitter, name, options = {}) {
  const signal = signalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions(emitter);
    subscriptions.add(name, (...values) => {
      subscriptions.removeAll();
      resolve(values);
    });
    subscriptions.addFailures(name, signal, (error) => {
      subscriptions.removeAll();
      reject(error);
    });
  });
}

const ASYNC_ITERATOR_PROTOTYPE = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** An async iterator of what `pick` makes of each event's arguments. It pauses a source that gets too far ahead. */
function iterateEvents(emitter, name, options, pick) {
  const signal = signalOf(options);
  const most = checkInteger("options.highWaterMark", options.highWaterMark ?? options.highWatermark ?? 2 ** 53 - 1, 1);
  const least = checkInteger("options.lowWaterMark", options.lowWaterMark ?? options.lowWatermark ?? 1, 1);
  const subscriptions = new Subscriptions(emitter);
  const unread = [];
  const readers = [];
  let failure = null;
  let isPaused = false;
  let hasEnded = false;

  function end() {
    hasEnded = true;
    subscriptions.removeAll();
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    end();
  }

  subscriptions.add(name, (...values) => {
    if (readers.length > 0) {
      readers.shift().resolve({ value: pick(values), done: false });
    } else if (unread.push(pick(values)) > most && !isPaused) {
      isPaused = true;
      emitter.pause();
    }
  });
  subscriptions.addFailures(name, signal, fail);
  for (const closing of options.close ?? []) subscriptions.add(closing, end);

  return {
    __proto__: ASYNC_ITERATOR_PROTOTYPE,
    next() {
      if (unread.length > 0) {
        const value = unread.shift();
        if (isPaused && unread.length < least) {
          isPaused = false;
          emitter.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure !== null) {
        const { error } = failure;
        failure = null;
        return Promise.reject(error);
      }
      return hasEnded ? end() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: end,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgument("EventEmitter.AsyncIterator", "an instance of Error", error);
      fail(error);
    },
  };
}

function on(emitter, name, options = {}) {
  return iterateEvents(emitter, name, options, (values) => values);
}

function addAbortListener(signal, listener) {
  if (checkSignal("signal", signal) === undefined)
    throw invalidArgument("signal", "an instance of AbortSignal", signal);
  checkFunction("listener", listener);
  if (signal.aborted) queueMicrotask(() => listener());
  return { __proto__: null, [Symbol.dispose]: whenAborted(signal.aborted ? undefined : signal, listener) };
}

module.exports = { addAbortListener, iterateEvents, on, once };
