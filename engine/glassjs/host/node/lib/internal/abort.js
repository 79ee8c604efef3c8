// What the modules that take an AbortSignal have in common.
"use strict";

const { invalidArgument } = require("binding/errors");

class AbortError extends Error {
  constructor(message = "The operation was aborted", options = undefined) {
    super(message, options);
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

/** A signal is optional, and any object that says whether it is aborted will do. */
function checkSignal(name, signal) {
  if (signal !== undefined && (typeof signal !== "object" || signal === null || !("aborted" in signal))) {
    throw invalidArgument(name, "an instance of AbortSignal", signal);
  }
  return signal;
}

function abortErrorOf(signal) {
  return new AbortError(undefined, { cause: signal.reason });
}

/** Calls the listener when the signal, if there is one, aborts. Returns a function that stops listening. */
function whenAborted(signal, listener) {
  signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}

module.exports = { AbortError, abortErrorOf, checkSignal, whenAborted };
