// node:events. Packages reach into `_events`, so it has Node's form: for each name, a function or an array of them.
"use strict";

const { checkBoolean, checkFunction, checkNumber, codedError, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { defineLazy } = require("binding/lazy");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const CAPTURES = Symbol("kCapture");

let defaultMaxListeners = 10;

// A function and not a class, because older code extends it with `EventEmitter.call(this)`.
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

EventEmitter.init = function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) forgetListeners(this);
  this._maxListeners ||= undefined;
  const captures = options?.captureRejections;
  this[CAPTURES] = captures ? checkBoolean("options.captureRejections", captures) : EventEmitter.prototype[CAPTURES];
};

function forgetListeners(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
}

/** As they are stored, which for `once` is a wrapper. The caller must not change the array. */
function storedListeners(emitter, name) {
  const stored = emitter._events?.[name];
  return stored === undefined ? [] : typeof stored === "function" ? [stored] : stored;
}

function addListener(emitter, name, listener, isFirst) {
  checkFunction("listener", listener);
  if (emitter._events === undefined) forgetListeners(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit("newListener", name, listener.listener ?? listener);
  const events = emitter._events;
  let stored = events[name];
  if (stored === undefined) {
    events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof stored === "function") stored = events[name] = [stored];
  if (isFirst) stored.unshift(listener);
  else stored.push(listener);
  const most = emitter._maxListeners ?? defaultMaxListeners;
  if (most > 0 && stored.length > most && !stored.warned) warnOfLeak(emitter, name, stored, most);
  return emitter;
}

function warnOfLeak(emitter, type, stored, most) {
  stored.warned = true;
  const owner = require("util").inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${stored.length} ${String(type)} listeners added to ${owner}. ` +
      `MaxListeners is ${most}. Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type, count: stored.length });
  require("process").emitWarning(warning);
}

function wrapOnce(emitter, name, listener) {
  let hasRun = false;
  function runOnce(...values) {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(name, runOnce);
    return listener.apply(emitter, values);
  }
  runOnce.listener = checkFunction("listener", listener);
  return runOnce;
}

function unhandledError(value) {
  if (value instanceof Error) return value;
  const error = codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${require("util").inspect(value)})`);
  error.context = value;
  return error;
}

/** With `captureRejections`, an async listener's failure becomes an "error" event. */
function captureRejection(emitter, result, name, values) {
  if (typeof result?.then !== "function") return;
  result.then(undefined, (error) =>
    nextTick(() => {
      if (typeof emitter[captureRejectionSymbol] === "function") {
        emitter[captureRejectionSymbol](error, name, ...values);
        return;
      }
      emitter[CAPTURES] = false; // or a failing listener of "error" would be called for ever
      try {
        emitter.emit("error", error);
      } finally {
        emitter[CAPTURES] = true;
      }
    }),
  );
}

const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(count) {
    this._maxListeners = checkNumber("setMaxListeners", count, 0);
    return this;
  },

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },

  emit(name, ...values) {
    if (name === "error" && this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...values);
    const stored = this._events?.[name];
    if (stored === undefined) {
      if (name === "error") throw unhandledError(values[0]);
      return false;
    }
    const listeners = typeof stored === "function" ? null : stored.slice();
    for (let index = 0, count = listeners === null ? 1 : listeners.length; index < count; index++) {
      const result = (listeners === null ? stored : listeners[index]).apply(this, values);
      if (result !== undefined && this[CAPTURES]) captureRejection(this, result, name, values);
    }
    return true;
  },

  addListener(name, listener) {
    return addListener(this, name, listener, false);
  },

  prependListener(name, listener) {
    return addListener(this, name, listener, true);
  },

  once(name, listener) {
    this.on(name, wrapOnce(this, name, listener));
    return this;
  },

  prependOnceListener(name, listener) {
    this.prependListener(name, wrapOnce(this, name, listener));
    return this;
  },

  removeListener(name, listener) {
    checkFunction("listener", listener);
    const stored = storedListeners(this, name);
    let index = stored.length - 1;
    while (index >= 0 && stored[index] !== listener && stored[index].listener !== listener) index--;
    if (index < 0) return this;
    const [removed] = stored.splice(index, 1);
    if (stored.length === 1) {
      this._events[name] = stored[0];
    } else if (stored.length === 0) {
      delete this._events[name];
      this._eventsCount--;
    }
    if (this._events.removeListener !== undefined) this.emit("removeListener", name, removed.listener ?? removed);
    return this;
  },

  removeAllListeners(...given) {
    if (this._events === undefined) return this;
    // Those of "removeListener" go last, to hear of all the others.
    const others = () => Reflect.ownKeys(this._events).filter((name) => name !== "removeListener");
    for (const name of given.length > 0 ? [given[0]] : [...others(), "removeListener"]) {
      if (this._events.removeListener !== undefined) {
        for (const listener of storedListeners(this, name).toReversed()) this.removeListener(name, listener);
      } else if (this._events[name] !== undefined) {
        delete this._events[name];
        this._eventsCount--;
      }
    }
    return this;
  },

  listeners(name) {
    return storedListeners(this, name).map((listener) => listener.listener ?? listener);
  },

  rawListeners(name) {
    return [...storedListeners(this, name)];
  },

  listenerCount(name, wanted) {
    const stored = storedListeners(this, name);
    if (wanted === undefined || wanted === null) return stored.length;
    return stored.filter((listener) => listener === wanted || listener.listener === wanted).length;
  },

  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};

Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });
Object.defineProperty(EventEmitter.prototype, CAPTURES, { value: false, writable: true });

/** The listeners and the limit of an EventTarget, which keeps them to itself, or of an emitter. */
function accessTo(name, source) {
  if (typeof source?.getMaxListeners === "function") return source;
  const access = require("internal/event_target").emitterViewOf(source);
  if (access === undefined) throw invalidArgument(name, "an instance of EventEmitter or EventTarget", source);
  return access;
}

Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  listenerCount: (emitter, name) => (emitter.listenerCount ?? methods.listenerCount).call(emitter, name),
  getEventListeners: (emitter, name) => accessTo("emitter", emitter).listeners(name),
  getMaxListeners: (emitter) => accessTo("emitter", emitter).getMaxListeners(),
  setMaxListeners(count = defaultMaxListeners, ...targets) {
    checkNumber("setMaxListeners", count, 0);
    if (targets.length === 0) defaultMaxListeners = count;
    for (const target of targets) accessTo("eventTargets", target).setMaxListeners(count);
  },
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    get: () => EventEmitter.prototype[CAPTURES],
    set(value) {
      EventEmitter.prototype[CAPTURES] = checkBoolean("EventEmitter.captureRejections", value);
    },
    enumerable: true,
  },
  defaultMaxListeners: {
    get: () => defaultMaxListeners,
    set(count) {
      defaultMaxListeners = checkNumber("defaultMaxListeners", count, 0);
    },
    enumerable: true,
  },
});

defineLazy(EventEmitter, "internal/events/waiting", ["addAbortListener", "on", "once"]);
defineLazy(EventEmitter, "internal/events/async_resource", ["EventEmitterAsyncResource"]);

module.exports = EventEmitter;
