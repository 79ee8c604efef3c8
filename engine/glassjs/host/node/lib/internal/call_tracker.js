// `assert.CallTracker`: wraps functions, and checks later that each was called as often as was expected.
"use strict";

const { checkInteger, invalidValue } = require("binding/errors");
const { AssertionError } = require("assert");

class CallTracker {
  #records = new Map(); // by wrapper

  #recordOf(tracked) {
    if (!this.#records.has(tracked)) throw invalidValue("tracked", tracked, "is not a tracked function");
    return this.#records.get(tracked);
  }

  calls(action = () => {}, expected = 1) {
    if (typeof action === "number") [action, expected] = [() => {}, action];
    checkInteger("expected", expected, 1, 2 ** 32 - 1);
    const record = { name: action.name || "calls", expected, stack: new Error(), calls: [] };
    const tracked = new Proxy(action, {
      apply(target, thisArg, values) {
        record.calls.push(Object.freeze({ thisArg, arguments: Object.freeze([...values]) }));
        return Reflect.apply(target, thisArg, values);
      },
    });
    this.#records.set(tracked, record);
    return tracked;
  }

  getCalls(tracked) {
    return Object.freeze([...this.#recordOf(tracked).calls]);
  }

  reset(tracked) {
    for (const record of tracked === undefined ? this.#records.values() : [this.#recordOf(tracked)]) record.calls = [];
  }

  report() {
    const unmet = [...this.#records.values()].filter(({ calls, expected }) => calls.length !== expected);
    return unmet.map(({ name, expected, stack, calls: { length } }) => ({
      message: `Expected the ${name} function to be executed ${expected} time(s) but was executed ${length} time(s).`,
      actual: length,
      expected,
      operator: name,
      stack,
    }));
  }

  verify() {
    const unmet = this.report();
    if (unmet.length === 0) return;
    const message = unmet.length === 1 ? unmet[0].message : "Functions were not called the expected number of times";
    throw new AssertionError({ message });
  }
}

module.exports = { CallTracker };
