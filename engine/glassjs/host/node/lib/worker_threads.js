// node:worker_threads, as the main thread sees it. There are no other threads.
"use strict";

const { defineLazy } = require("binding/lazy");

const environmentData = new Map();

Object.assign(exports, {
  isMainThread: true,
  threadId: 0,
  parentPort: null,
  workerData: null,
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  getEnvironmentData: (key) => environmentData.get(key),
  setEnvironmentData(key, value) {
    environmentData.set(key, value);
  },
});
defineLazy(exports, "internal/message_channel", ["MessageChannel", "MessagePort", "receiveMessageOnPort"]);
