// An emitter whose listeners run in the async context in which it was made.
"use strict";

const { AsyncResource } = require("async_hooks");
const { checkString } = require("binding/errors");
const EventEmitter = require("events");

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(given = undefined) {
    const options = typeof given === "string" ? { name: given } : given;
    if (new.target === EventEmitterAsyncResource) checkString("options.name", options?.name);
    super(options);
    this.#resource = new AsyncResource(options?.name || new.target.name, options);
    Object.defineProperty(this.#resource, "eventEmitter", { value: this });
  }

  emit(name, ...values) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...values);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = { EventEmitterAsyncResource };
