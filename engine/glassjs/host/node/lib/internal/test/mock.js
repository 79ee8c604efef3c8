// Mocks: proxies of functions that record their calls, and a tracker that puts the originals back.
"use strict";

const { checkBoolean, checkFunction, checkInteger, checkObject } = require("binding/errors");
const { invalidArgument, invalidValue } = require("binding/errors");

/** The `mock` property of a mocked function. */
class MockFunctionContext {
  #state;

  constructor(state) {
    this.#state = state;
  }

  get calls() {
    return [...this.#state.calls];
  }

  callCount() {
    return this.#state.calls.length;
  }

  mockImplementation(implementation) {
    this.#state.implementation = checkFunction("implementation", implementation);
  }

  mockImplementationOnce(implementation, onCall) {
    checkFunction("implementation", implementation);
    const next = this.callCount();
    this.#state.once.set(checkInteger("onCall", onCall ?? next, next), implementation);
  }

  restore() {
    const state = this.#state;
    if (state.putBack) state.putBack();
    else state.implementation = state.original;
  }

  resetCalls() {
    this.#state.calls = [];
  }
}

function makeMock(original, implementation, times, putBack) {
  if (times !== Infinity) checkInteger("options.times", times, 1);
  const state = { original, implementation, putBack, calls: [], once: new Map() };
  const context = new MockFunctionContext(state);

  function record(values, target, self, perform) {
    const number = state.calls.length;
    const chosen = state.once.get(number) ?? state.implementation;
    state.once.delete(number);
    if (number + 1 === times) context.restore();
    const stack = new Error();
    const call = { __proto__: null, arguments: values, error: undefined, result: undefined, stack, target };
    try {
      return (call.result = perform(chosen));
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      call.this = target ? call.result : self;
      state.calls.push(call);
    }
  }

  return new Proxy(original, {
    apply: (_, self, values) => record(values, undefined, self, (chosen) => Reflect.apply(chosen, self, values)),
    construct: (target, values, newTarget) =>
      record(values, target, undefined, (chosen) => Reflect.construct(chosen, values, newTarget)),
    get: (target, key, receiver) => (key === "mock" ? context : Reflect.get(target, key, receiver)),
  });
}

function findDescriptor(object, key) {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    if (descriptor) return descriptor;
  }
}

const isOptions = (value) => typeof value === "object" && value !== null;

class MockTracker {
  #mocks = [];
  #timers;

  get timers() {
    return (this.#timers ??= new (require("internal/test/mock_timers").MockTimers)());
  }

  #track(mocked) {
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  fn(original = function () {}, implementation = undefined, options = {}) {
    if (isOptions(original)) [original, implementation, options] = [function () {}, undefined, original];
    else if (isOptions(implementation)) [implementation, options] = [undefined, implementation];
    checkFunction("original", original);
    const { times = Infinity } = checkObject("options", options);
    return this.#track(makeMock(original, checkFunction("implementation", implementation ?? original), times));
  }

  method(object, name, implementation = undefined, options = {}) {
    if (typeof name !== "string" && typeof name !== "symbol") {
      throw invalidArgument("methodName", "one of type string or symbol", name);
    }
    if (typeof object !== "function" && !isOptions(object)) checkObject("object", object);
    if (isOptions(implementation)) [implementation, options] = [undefined, implementation];
    const { getter = false, setter = false, times = Infinity } = checkObject("options", options);
    if (checkBoolean("options.setter", setter) && checkBoolean("options.getter", getter)) {
      throw invalidValue("options.setter", setter, "cannot be used with 'options.getter'");
    }
    const part = getter ? "get" : setter ? "set" : "value";
    const descriptor = findDescriptor(object, name);
    const original = descriptor?.[part];
    if (typeof original !== "function") throw invalidValue("methodName", original, "must be a method");
    const putBack = () => Object.defineProperty(object, name, descriptor);
    const mocked = makeMock(original, checkFunction("implementation", implementation ?? original), times, putBack);
    Object.defineProperty(object, name, { ...descriptor, [part]: mocked });
    return this.#track(mocked);
  }

  #accessor(kind, object, name, implementation, options = {}) {
    if (isOptions(implementation)) [implementation, options] = [undefined, implementation];
    checkObject("options", options);
    if (options[kind] === false) throw invalidValue(`options.${kind}`, false, "cannot be false");
    return this.method(object, name, implementation, { ...options, [kind]: true });
  }

  getter(object, name, implementation, options) {
    return this.#accessor("getter", object, name, implementation, options);
  }

  setter(object, name, implementation, options) {
    return this.#accessor("setter", object, name, implementation, options);
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  /** The newest first, so that a method that was mocked twice gets its real self back. */
  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }
}

module.exports = { MockTracker, mock: new MockTracker() };
