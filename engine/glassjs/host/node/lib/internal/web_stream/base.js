// What the streams of the WHATWG standard share: internal slots, queues with sizes, and the queuing strategies.
//
// Each public object keeps the standard's internal slots in a separate object, whose methods are the abstract
// operations.
"use strict";

const { checkFunction, checkObject, codedError, invalidArgument } = require("binding/errors");
const { defineInterface } = require("internal/web_idl");

const SLOTS = Symbol("slots");
const ignore = () => {};

/** Gives the function that takes the slots out of an instance of the interface, and refuses anything else. */
function slotsGetter(Slots, name) {
  return (object) => {
    const slots = object?.[SLOTS];
    if (slots instanceof Slots) return slots;
    throw codedError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${name}`);
  };
}

function attachSlots(object, slots) {
  return Object.defineProperty(object, SLOTS, { value: slots });
}

/** An instance whose constructor has not run. */
function instanceWith(Interface, slots) {
  return attachSlots(Object.create(Interface.prototype), slots);
}

function invalidState(message) {
  return codedError(TypeError, "ERR_INVALID_STATE", `Invalid state: ${message}`);
}

/** A promise with its resolvers, whose rejection is never reported as unhandled. */
class Notice {
  isPending = true;

  constructor() {
    Object.assign(this, Promise.withResolvers());
  }

  fulfil() {
    this.isPending = false;
    this.resolve();
    return this;
  }

  /** Gives a rejected notice: this one, or a new one if this one had settled. */
  fail(error) {
    if (!this.isPending) return new Notice().fail(error);
    this.isPending = false;
    this.promise.catch(ignore);
    this.reject(error);
    return this;
  }
}

/** Runs the steps of a method that returns a promise, and so must not throw. */
function promiseOf(steps) {
  try {
    return steps();
  } catch (error) {
    return Promise.reject(error);
  }
}

/** A method of an underlying source, sink or transformer, bound to it. */
function methodOf(owner, role, name) {
  const method = owner[name];
  return method === undefined ? undefined : checkFunction(`${role}.${name}`, method).bind(owner);
}

/** The same as a function that always gives a promise. */
function algorithmOf(owner, role, name) {
  const method = methodOf(owner, role, name);
  return async (...values) => method?.(...values);
}

class SizedQueue {
  #entries = [];
  totalSize = 0;

  get length() {
    return this.#entries.length;
  }

  enqueue(value, given) {
    const size = Number(given);
    if (!(size >= 0 && size < Infinity)) throw invalidNumber("argument 'size'", size);
    this.#entries.push({ value, size });
    this.totalSize += size;
  }

  peek() {
    return this.#entries[0].value;
  }

  dequeue() {
    const { value, size } = this.#entries.shift();
    this.totalSize = Math.max(this.totalSize - size, 0); // rounding may take it below zero
    return value;
  }
}

function invalidNumber(subject, value) {
  return codedError(RangeError, "ERR_INVALID_ARG_VALUE", `The ${subject} is invalid. Received ${value}`);
}

const countSize = { size: () => 1 }.size;
const byteLengthSize = { size: (chunk) => chunk.byteLength }.size;

function strategyOf(strategy, defaultMark) {
  if (strategy !== undefined && strategy !== null) checkObject("strategy", strategy);
  const size = strategy?.size === undefined ? countSize : checkFunction("strategy.size", strategy.size);
  const highWaterMark = strategy?.highWaterMark === undefined ? defaultMark : Number(strategy.highWaterMark);
  if (!(highWaterMark >= 0)) throw invalidNumber("property 'strategy.highWaterMark'", highWaterMark);
  return { size, highWaterMark };
}

function requiredMark(init) {
  if (typeof init !== "object" || init === null) throw invalidArgument("init", "of type object", init);
  if (init.highWaterMark !== undefined) return Number(init.highWaterMark);
  throw codedError(TypeError, "ERR_MISSING_OPTION", "init.highWaterMark is required");
}

function defineStrategy(name, size) {
  class Strategy {
    #highWaterMark;

    constructor(init) {
      this.#highWaterMark = requiredMark(init);
    }

    get highWaterMark() {
      return this.#highWaterMark;
    }

    get size() {
      return size;
    }
  }
  defineInterface(Object.defineProperty(Strategy, "name", { value: name }), ["highWaterMark"]);
  return Strategy;
}

module.exports = {
  ByteLengthQueuingStrategy: defineStrategy("ByteLengthQueuingStrategy", byteLengthSize),
  CountQueuingStrategy: defineStrategy("CountQueuingStrategy", countSize),
  Notice,
  SLOTS,
  SizedQueue,
  algorithmOf,
  attachSlots,
  byteLengthSize,
  ignore,
  instanceWith,
  invalidState,
  methodOf,
  promiseOf,
  slotsGetter,
  strategyOf,
};
