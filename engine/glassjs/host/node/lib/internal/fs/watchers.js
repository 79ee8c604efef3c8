// `watch`, whose events come from a polling thread, and `watchFile`, which compares a file's status on a timer.
"use strict";

const { checkFunction, checkInteger } = require("binding/errors");
const { closeHandle, clearInterval, complete, keepAlive, nextTick, openHandle, setInterval } = require("binding/loop");
const EventEmitter = require("events");
const { abortErrorOf, whenAborted } = require("internal/abort");
const { booleanOption, optionsOf, pathOf, textOf } = require("internal/fs/arguments");
const { stat } = require("internal/fs/entries");
const { statsOf } = require("internal/fs/stats");

const COMPARED_FIELDS = ["ino", "size", "mode", "uid", "gid", "mtimeMs", "ctimeMs"];

class FSWatcher extends EventEmitter {
  #handle;

  constructor(path, encoding, isRecursive) {
    super();
    this.#handle = openHandle((event, name) => {
      this.emit("change", event, encoding === "buffer" ? name : name.toString(encoding || "utf8"));
    });
    try {
      require("binding/fs_watch").watch(this.#handle, path, isRecursive);
    } catch (error) {
      closeHandle(this.#handle);
      throw Object.assign(error, { filename: error.path });
    }
  }

  close() {
    if (this.#handle === 0) return;
    closeHandle(this.#handle);
    this.#handle = 0;
    nextTick(() => this.emit("close"));
  }

  ref() {
    keepAlive(this.#handle, true);
    return this;
  }

  unref() {
    keepAlive(this.#handle, false);
    return this;
  }
}

function watch(path, given, listener = typeof given === "function" ? given : undefined) {
  const { encoding, persistent = true, recursive, signal } = optionsOf(given);
  const watcher = new FSWatcher(pathOf(path), encoding, Boolean(recursive));
  if (!persistent) watcher.unref();
  if (listener) watcher.on("change", listener);
  if (signal?.aborted) watcher.close();
  else watcher.once("close", whenAborted(signal, () => watcher.close()));
  return watcher;
}

/** The `watch` of `fs/promises`. */
async function* changesOf(path, options = {}) {
  const { signal } = optionsOf(options);
  booleanOption(options, "recursive");
  if (signal?.aborted) throw abortErrorOf(signal);
  const watcher = watch(path, options);
  try {
    for await (const [eventType, filename] of EventEmitter.on(watcher, "change", { signal })) {
      yield { eventType, filename };
    }
  } finally {
    watcher.close();
  }
}

class StatWatcher extends EventEmitter {
  #timer;

  constructor(path, bigint, interval) {
    super();
    const look = () => {
      try {
        return stat(path, { bigint });
      } catch {
        return undefined;
      }
    };
    const missing = () => statsOf(Array(14).fill(bigint ? "0" : 0));
    let current = look();
    let lastSeen = current;
    if (current === undefined) complete(() => this.emit("change", missing(), missing()));
    this.#timer = setInterval(() => {
      const [before, previous] = [current, lastSeen];
      current = look();
      lastSeen = current ?? lastSeen;
      if (COMPARED_FIELDS.every((name) => before?.[name] === current?.[name])) return;
      this.emit("change", current ?? missing(), previous ?? missing());
    }, interval);
  }

  stop() {
    clearInterval(this.#timer);
    nextTick(() => this.emit("stop"));
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }
}

const statWatchers = new Map(); // by absolute path

const absolute = (path) => require("path").resolve(textOf(pathOf(path)));

function watchFile(given, options, listener = options) {
  const path = absolute(given);
  const { bigint = false, interval = 5007, persistent = true } = (typeof options === "object" && options) || {};
  checkFunction("listener", listener);
  if (!statWatchers.has(path)) {
    const watcher = new StatWatcher(path, bigint, checkInteger("interval", interval, 0, 2 ** 32 - 1));
    statWatchers.set(path, persistent ? watcher : watcher.unref());
  }
  return statWatchers.get(path).on("change", listener);
}

function unwatchFile(given, listener) {
  const path = absolute(given);
  const watcher = statWatchers.get(path);
  if (typeof listener === "function") watcher?.off("change", listener);
  else watcher?.removeAllListeners("change");
  if (watcher?.listenerCount("change") !== 0) return;
  watcher.stop();
  statWatchers.delete(path);
}

module.exports = { changesOf, unwatchFile, watch, watchFile };
