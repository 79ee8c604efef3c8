// node:async_hooks, without the hooks. The engine carries one value, the async context, from each callback to those that
// it schedules. Here that value is a frame that is never changed: the stores, and the resource that is running.
"use strict";

const { checkFunction, checkInteger, checkString, codedError } = require("binding/errors");
const { getAsyncContext, setAsyncContext } = require("binding/loop");

const TOP_LEVEL = { stores: new Map(), resource: {}, id: 1, triggerId: 0 };
let lastId = TOP_LEVEL.id;

const currentFrame = () => getAsyncContext() ?? TOP_LEVEL;

function runInFrame(frame, callback, self, values) {
  const outer = getAsyncContext();
  setAsyncContext(frame);
  try {
    return Reflect.apply(callback, self, values);
  } finally {
    setAsyncContext(outer);
  }
}

class AsyncResource {
  #frame;

  constructor(type, options = {}) {
    if (checkString("type", type) === "") throw codedError(TypeError, "ERR_ASYNC_TYPE", 'Invalid name for async "type": ');
    const given = typeof options === "number" ? options : options.triggerAsyncId;
    const triggerId = checkInteger("triggerAsyncId", given ?? currentFrame().id, -1);
    this.#frame = { stores: currentFrame().stores, resource: this, id: ++lastId, triggerId };
  }

  runInAsyncScope(callback, self, ...values) {
    return runInFrame(this.#frame, callback, self, values);
  }

  bind(callback, self) {
    checkFunction("fn", callback);
    const resource = this;
    function bound(...values) {
      return resource.runInAsyncScope(callback, self === undefined ? this : self, ...values);
    }
    return Object.defineProperties(bound, {
      length: { value: callback.length },
      asyncResource: { value: this, enumerable: true, configurable: true, writable: true },
    });
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#frame.id;
  }

  triggerAsyncId() {
    return this.#frame.triggerId;
  }

  static bind(callback, type, self) {
    return new AsyncResource(type || callback?.name || "bound-anonymous-fn").bind(callback, self);
  }
}

class AsyncLocalStorage {
  #key = {}; // a new one makes all earlier stores unreachable

  #frameWith(store) {
    const frame = currentFrame();
    return { ...frame, stores: new Map(frame.stores).set(this.#key, store) };
  }

  getStore() {
    return currentFrame().stores.get(this.#key);
  }

  run(store, callback, ...values) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, values);
    } finally {
      this.enterWith(outer); // only this store: another that the callback has entered stays
    }
  }

  exit(callback, ...values) {
    return this.run(undefined, callback, ...values);
  }

  enterWith(store) {
    setAsyncContext(this.#frameWith(store));
  }

  disable() {
    this.#key = {};
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...values) => callback(...values));
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => currentFrame().id,
  triggerAsyncId: () => currentFrame().triggerId,
  executionAsyncResource: () => currentFrame().resource,
};
