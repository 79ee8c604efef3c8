// The DOM's `Event`, `CustomEvent` and `EventTarget`, as in Node: with no tree, so an event has one target.
"use strict";

const { checkObject, codedError, invalidArgument } = require("binding/errors");
const { nextTick } = require("binding/loop");
const { checkArgumentCount, defineInterface } = require("internal/web_idl");

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

let stateOf;

class Event {
  #state;

  static {
    stateOf = (event) => (typeof event === "object" && event !== null && #state in event ? event.#state : undefined);
  }

  constructor(type, options = undefined) {
    checkArgumentCount(arguments.length, "type");
    if (options !== undefined && options !== null) checkObject("options", options);
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: require("binding/modules").performance.now(),
      target: null,
      isTrusted: false,
      isDispatching: false,
      isInPassiveListener: false,
      isCancelled: false,
      isStopped: false,
      isStoppedAtOnce: false,
    };
  }

  get type() {
    return this.#state.type;
  }

  get bubbles() {
    return this.#state.bubbles;
  }

  get cancelable() {
    return this.#state.cancelable;
  }

  get composed() {
    return this.#state.composed;
  }

  get timeStamp() {
    return this.#state.timeStamp;
  }

  get isTrusted() {
    return this.#state.isTrusted;
  }

  get target() {
    return this.#state.target;
  }

  get srcElement() {
    return this.#state.target;
  }

  get currentTarget() {
    return this.#state.isDispatching ? this.#state.target : null;
  }

  get eventPhase() {
    return this.#state.isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get defaultPrevented() {
    return this.#state.isCancelled;
  }

  get returnValue() {
    return !this.#state.isCancelled;
  }

  get cancelBubble() {
    return this.#state.isStopped;
  }

  set cancelBubble(value) {
    if (value) this.stopPropagation();
  }

  composedPath() {
    return this.#state.isDispatching ? [this.#state.target] : [];
  }

  preventDefault() {
    const state = this.#state;
    state.isCancelled ||= state.cancelable && !state.isInPassiveListener;
  }

  stopPropagation() {
    this.#state.isStopped = true;
  }

  stopImmediatePropagation() {
    this.#state.isStopped = this.#state.isStoppedAtOnce = true;
  }

  initEvent(type, bubbles = false, cancelable = false) {
    checkArgumentCount(arguments.length, "type");
    if (this.#state.isDispatching) return;
    Object.assign(this.#state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }
}

for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    checkArgumentCount(arguments.length, "type");
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

/** As in Node, a listener's failure does not reach the code that dispatched the event. It is an uncaught exception. */
function report(error) {
  nextTick(() => {
    throw error;
  });
}

function callListener(target, callback, event) {
  try {
    const result = typeof callback === "function" ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === "function") result.then(undefined, report);
  } catch (error) {
    report(error);
  }
}

function listenerOptions(options) {
  if (typeof options === "boolean") return { capture: options };
  return options === undefined || options === null ? {} : checkObject("options", options);
}

let emitterViewOf;

class EventTarget {
  #listeners = new Map(); // by type; a list is replaced and never changed, so a dispatch can go on with its own
  #maxListeners = undefined;

  static {
    emitterViewOf = (target) => {
      if (typeof target !== "object" || target === null || !(#listeners in target)) return undefined;
      return {
        listeners: (type) => target.#ofType(type).map((listener) => listener.callback),
        getMaxListeners: () => target.#maxListeners ?? require("events").defaultMaxListeners,
        setMaxListeners: (count) => (target.#maxListeners = count),
      };
    };
  }

  #ofType(type) {
    return this.#listeners.get(type) ?? [];
  }

  #find(type, callback, capture) {
    return this.#ofType(type).find((listener) => listener.callback === callback && listener.capture === capture);
  }

  #remove(type, listener) {
    listener.isRemoved = true;
    const others = this.#ofType(type).filter((other) => other !== listener);
    if (others.length > 0) this.#listeners.set(type, others);
    else this.#listeners.delete(type);
  }

  addEventListener(type, callback, options = undefined) {
    checkArgumentCount(arguments.length, "type", "listener");
    const { capture, once, passive, signal } = listenerOptions(options);
    require("internal/abort").checkSignal("options.signal", signal);
    if (callback === undefined || callback === null) return;
    if (Object(callback) !== callback) throw invalidArgument("listener", "an instance of EventListener", callback);
    const name = `${type}`;
    if (signal?.aborted || this.#find(name, callback, Boolean(capture))) return;
    const listener = { callback, capture: Boolean(capture), once, passive: Boolean(passive), isRemoved: false };
    this.#listeners.set(name, [...this.#ofType(name), listener]);
    signal?.addEventListener("abort", () => this.#remove(name, listener), { once: true });
  }

  removeEventListener(type, callback, options = undefined) {
    checkArgumentCount(arguments.length, "type", "listener");
    const listener = this.#find(`${type}`, callback, Boolean(listenerOptions(options).capture));
    if (listener !== undefined) this.#remove(`${type}`, listener);
  }

  dispatchEvent(event) {
    checkArgumentCount(arguments.length, "event");
    const state = stateOf(event);
    if (state === undefined) throw invalidArgument("event", "an instance of Event", event);
    if (state.isDispatching) {
      throw codedError(Error, "ERR_EVENT_RECURSION", `The event "${state.type}" is already being dispatched`);
    }
    Object.assign(state, { target: this, isDispatching: true });
    for (const listener of this.#ofType(state.type)) {
      if (state.isStoppedAtOnce) break;
      if (listener.isRemoved) continue;
      if (listener.once) this.#remove(state.type, listener);
      state.isInPassiveListener = listener.passive;
      callListener(this, listener.callback, event);
    }
    state.isDispatching = state.isInPassiveListener = false;
    return !state.isCancelled;
  }
}

/** Dispatches an event of the host's own making. */
function fireEvent(target, event) {
  stateOf(event).isTrusted = true;
  return EventTarget.prototype.dispatchEvent.call(target, event);
}

/** Gives a class a property such as `onabort`. */
function defineEventHandler(prototype, type) {
  const handlers = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      if (!handlers.has(this)) this.addEventListener(type, (event) => handlers.get(this)?.call(this, event));
      handlers.set(this, typeof handler === "function" ? handler : null);
    },
    enumerable: true,
    configurable: true,
  });
}

const EVENT_FIELDS = ["type", "defaultPrevented", "cancelable", "timeStamp"];
defineInterface(Event, EVENT_FIELDS);
defineInterface(CustomEvent, EVENT_FIELDS);
defineInterface(EventTarget);

module.exports = { CustomEvent, Event, EventTarget, defineEventHandler, emitterViewOf, fireEvent };
