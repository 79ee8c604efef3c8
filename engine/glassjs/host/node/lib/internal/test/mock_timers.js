// Mock timers: a clock that moves only when a test says so, behind the timer functions and `Date`.
"use strict";

const { checkArray, checkNumber, codedError, invalidArgument, invalidValue } = require("binding/errors");
const { abortErrorOf, checkSignal, whenAborted } = require("internal/abort");

const APIS = ["setTimeout", "setInterval", "setImmediate", "Date", "scheduler.wait"];
const IMMEDIATE = -1; // as a delay: before any timer that is due

const invalidState = (words) => codedError(Error, "ERR_INVALID_STATE", `Invalid state: ${words}`);

function checkTime(name, time) {
  if (checkNumber(name, time) < 0) throw invalidValue(name, time, "must be a positive integer");
  return time;
}

class Timeout {
  #restart;
  #hasRef = true;

  constructor(id, restart) {
    this.id = id;
    this.#restart = restart;
  }

  hasRef() {
    return this.#hasRef;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  refresh() {
    this.#restart();
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

/** It shares `Date.prototype`, so that real and mocked dates are instances of both. */
function mockDate(RealDate, now) {
  const statics = { now, isMock: true };
  return new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, values, newTarget) => Reflect.construct(target, values.length ? values : [now()], newTarget),
    get: (target, key) => (Object.hasOwn(statics, key) ? statics[key] : target[key]),
  });
}

class MockTimers {
  #now = 0;
  #lastId = 0;
  #timers = new Map(); // by id, in the order of their making
  #replaced; // [object, key, descriptor]; undefined while the mocks are off

  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#replaced) throw invalidState("MockTimers is already enabled!");
    const unknown = checkArray("options.apis", apis).find((api) => !APIS.includes(api));
    if (unknown !== undefined) throw invalidValue("options.apis", unknown, `option ${unknown} is not supported`);
    if (typeof now !== "number" && !(now instanceof Date)) throw invalidArgument("now", "of type number or Date", now);
    this.#now = checkTime("now", Number(now));
    this.#replaced = [];
    for (const api of apis) this.#install(api);
  }

  #replace(object, key, value) {
    this.#replaced.push([object, key, Object.getOwnPropertyDescriptor(object, key)]);
    Object.defineProperty(object, key, { value, writable: true, configurable: true });
  }

  #install(api) {
    const global = require("binding/test").globalObject();
    if (api === "Date") return this.#replace(global, api, mockDate(Date, () => this.#now));
    const promises = require("timers/promises");
    const wait = (delay, options) => this.#sleep(delay, undefined, options);
    if (api === "scheduler.wait") return this.#replace(promises.scheduler, "wait", wait);
    const [start, promised] = {
      setTimeout: [(callback, delay, ...values) => this.#start(callback, delay, values, false), this.#sleep],
      setInterval: [(callback, delay, ...values) => this.#start(callback, delay, values, true), this.#repeat],
      setImmediate: [(callback, ...values) => this.#start(callback, IMMEDIATE, values, false), this.#yield],
    }[api];
    Object.defineProperty(start, Symbol.for("nodejs.util.promisify.custom"), { value: promised.bind(this) });
    for (const holder of [global, require("timers")]) {
      this.#replace(holder, api, start);
      this.#replace(holder, api.replace("set", "clear"), (timer) => void this.#timers.delete(Number(timer)));
    }
    this.#replace(promises, api, promised.bind(this));
  }

  #start(callback, delay, values, repeats) {
    const id = ++this.#lastId;
    const span = Number(delay) || 0;
    const schedule = () => this.#timers.set(id, { id, callback, values, due: this.#now + span, span, repeats });
    schedule();
    return new Timeout(id, schedule);
  }

  #sleep(delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      if (checkSignal("options.signal", signal)?.aborted) throw abortErrorOf(signal);
      const unlisten = whenAborted(signal, () => {
        this.#timers.delete(timer.id);
        reject(abortErrorOf(signal));
      });
      const timer = this.#start(() => resolve((unlisten(), value)), delay, [], false);
    });
  }

  #yield(value, options) {
    return this.#sleep(IMMEDIATE, value, options);
  }

  async *#repeat(delay, value, { signal } = {}) {
    let owed = 0;
    let wake;
    const unlisten = whenAborted(checkSignal("options.signal", signal), () => wake?.());
    const timer = this.#start(() => wake?.(owed++), delay, [], true);
    try {
      for (;;) {
        if (owed === 0 && !signal?.aborted) await new Promise((resolve) => (wake = resolve));
        if (signal?.aborted) throw abortErrorOf(signal);
        owed--;
        yield value;
      }
    } finally {
      unlisten();
      this.#timers.delete(timer.id);
    }
  }

  #checkEnabled() {
    if (!this.#replaced) throw invalidState("You should enable MockTimers first by calling the .enable function");
  }

  #firstDue() {
    let first;
    for (const timer of this.#timers.values()) {
      if (timer.due <= this.#now && (!first || timer.due < first.due)) first = timer;
    }
    return first;
  }

  /** As in Node, the clock jumps first: a callback sees the time at the end of the tick. */
  tick(milliseconds = 1) {
    this.#checkEnabled();
    this.#now += checkTime("time", milliseconds);
    for (let timer = this.#firstDue(); timer; timer = this.#firstDue()) {
      if (timer.repeats) timer.due += Math.max(timer.span, 1);
      else this.#timers.delete(timer.id);
      Reflect.apply(timer.callback, undefined, timer.values);
    }
  }

  setTime(time = 0) {
    checkTime("time", time);
    this.#checkEnabled();
    this.#now = time;
  }

  runAll() {
    this.#checkEnabled();
    this.tick([...this.#timers.values()].reduce((longest, { due }) => Math.max(longest, due - this.#now), 0));
  }

  reset() {
    for (const [object, key, descriptor] of this.#replaced?.reverse() ?? []) {
      if (descriptor) Object.defineProperty(object, key, descriptor);
      else delete object[key];
    }
    this.#replaced = undefined;
    this.#timers.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
