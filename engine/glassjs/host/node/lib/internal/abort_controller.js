// The DOM's `AbortController` and `AbortSignal`.
"use strict";

const { checkInteger, invalidArgument } = require("binding/errors");
const { setTimeout } = require("binding/loop");
const { DOMException } = require("binding/modules");
const { Event, EventTarget, defineEventHandler, fireEvent } = require("internal/event_target");
const { FROM_LIBRARY, checkConstructedByLibrary, defineInterface } = require("internal/web_idl");

let abortSignal;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason = undefined;
  #dependents = []; // made by `any`

  static {
    // All dependents are marked before any listener runs, as the standard asks.
    abortSignal = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      const marked = [];
      const pending = [signal];
      for (const next of pending) {
        if (next.#aborted) continue;
        next.#aborted = true;
        next.#reason = reason;
        marked.push(next);
        for (const dependent of next.#dependents.splice(0)) pending.push(dependent);
      }
      for (const next of marked) fireEvent(next, new Event("abort"));
    };
  }

  constructor(token = undefined) {
    checkConstructedByLibrary(token);
    super();
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(FROM_LIBRARY);
    abortSignal(signal, reason);
    return signal;
  }

  static timeout(delay) {
    checkInteger("delay", delay, 0, 2 ** 32 - 1);
    const signal = new AbortSignal(FROM_LIBRARY);
    const expire = () =>
      abortSignal(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    setTimeout(expire, delay).unref();
    return signal;
  }

  static any(signals) {
    if (!Array.isArray(signals)) throw invalidArgument("signals", "an instance of Array", signals);
    signals.forEach((source, index) => {
      if (!(source instanceof AbortSignal))
        throw invalidArgument(`signals[${index}]`, "an instance of AbortSignal", source);
    });
    const first = signals.find((source) => source.#aborted);
    if (first !== undefined) return AbortSignal.abort(first.#reason);
    const signal = new AbortSignal(FROM_LIBRARY);
    for (const source of signals) source.#dependents.push(signal);
    return signal;
  }
}

class AbortController {
  #signal = new AbortSignal(FROM_LIBRARY);

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    abortSignal(this.#signal, reason);
  }
}

defineEventHandler(AbortSignal.prototype, "abort");
defineInterface(AbortSignal, ["aborted"]);
defineInterface(AbortController, ["signal"]);

module.exports = { AbortController, AbortSignal };
