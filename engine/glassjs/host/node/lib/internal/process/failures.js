// What `process` does with an exception or a rejection that has reached the event loop.
"use strict";

const { codedError, invalidArgument } = require("binding/errors");
const process = require("process");

const reported = new WeakSet(); // promises
let capture = null;

/** Gives whether the program goes on. */
function uncaught(error, origin) {
  process.emit("uncaughtExceptionMonitor", error, origin);
  if (capture === null) return Boolean(process.emit("uncaughtException", error, origin));
  capture(error);
  return true;
}

/** Gives whether anything listened. */
function unhandled(reason, promise) {
  reported.add(promise);
  return Boolean(process.emit("unhandledRejection", reason, promise));
}

function handledLate(promise) {
  if (reported.delete(promise) && !process.emit("rejectionHandled", promise)) {
    process.emitWarning("Promise rejection was handled asynchronously", "PromiseRejectionHandledWarning");
  }
}

function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== "function") {
    throw invalidArgument("fn", "of type function or null", callback);
  }
  if (callback !== null && capture !== null) {
    const message = "`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active";
    throw codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
  }
  capture = callback;
}

module.exports = {
  uncaught,
  unhandled,
  handledLate,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => capture !== null,
};
