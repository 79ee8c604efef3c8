// The performance timeline: marks, measures and timed functions, and the observers that are told of them.
"use strict";

const { structuredClone } = require("binding/clone");
const { checkArray, checkFunction, checkNumber, checkObject, checkString } = require("binding/errors");
const { codedError, invalidValue, notSupported } = require("binding/errors");
const { setImmediate } = require("binding/loop");
const { DOMException, performance: clock } = require("binding/modules");
const { FROM_LIBRARY, checkArgumentCount, checkConstructedByLibrary, defineInterface } = require("internal/web_idl");

const ENTRY_TYPES = Object.freeze(["function", "mark", "measure"]);
const MISSING_TYPES = ["dns", "gc", "http", "http2", "net", "resource"];

const buffers = { mark: [], measure: [] };
const markTimes = new Map(); // the latest, by name
const inboxes = new Set(); // one for each observer that is connected

class PerformanceEntry {
  #fields;

  static {
    for (const name of ["name", "entryType", "startTime", "duration", "detail"]) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#fields[name];
        },
        configurable: true,
      });
    }
  }

  constructor(token, name, entryType, startTime, duration, detail) {
    checkConstructedByLibrary(token);
    this.#fields = { name, entryType, startTime, duration, detail };
  }

  toJSON() {
    return { ...this.#fields };
  }
}

function checkTime(name, time) {
  if (checkNumber(name, time) >= 0) return time;
  throw codedError(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", `${time} is not a valid timestamp`);
}

const detailOf = (options) => structuredClone(options?.detail ?? null);

class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    checkArgumentCount(arguments.length, "name");
    const start = checkTime("startTime", checkObject("options", options ?? {}).startTime ?? clock.now());
    super(FROM_LIBRARY, `${name}`, "mark", start, 0, detailOf(options));
    markTimes.set(this.name, start);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

function publish(entry) {
  buffers[entry.entryType]?.push(entry);
  for (const inbox of inboxes) if (inbox.types.has(entry.entryType)) inbox.add(entry);
  return entry;
}

const mark = (...values) => publish(new PerformanceMark(...values));

function timeOf(mark) {
  if (mark === undefined) return undefined;
  if (typeof mark === "number") return checkTime("mark", mark);
  if (markTimes.has(`${mark}`)) return markTimes.get(`${mark}`);
  throw new DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
}

function checkMeasureOptions({ start, end, duration }, endMark) {
  let problem;
  if (endMark !== undefined && (start ?? end) !== undefined) problem = "endMark must not be specified";
  else if (![start, end, duration].includes(undefined)) {
    problem = "Must not have options.start, options.end, and options.duration specified";
  }
  if (problem !== undefined) throw codedError(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", problem);
}

function measure(name, startOrOptions = undefined, endMark = undefined) {
  checkArgumentCount(arguments.length, "name");
  checkString("name", name);
  const options = typeof startOrOptions === "object" ? (startOrOptions ?? {}) : {};
  checkMeasureOptions(options, endMark);
  const duration = timeOf(options.duration);
  const given = timeOf(typeof startOrOptions === "string" ? startOrOptions : options.start);
  const hasExtent = given !== undefined && duration !== undefined;
  const end = timeOf(endMark ?? options.end) ?? (hasExtent ? given + duration : clock.now());
  const start = given ?? (duration === undefined || options.end === undefined ? 0 : end - duration);
  return publish(new PerformanceMeasure(FROM_LIBRARY, name, "measure", start, end - start, detailOf(options)));
}

function clear(type, name) {
  const isCleared = (other) => name === undefined || other === `${name}`;
  buffers[type] = buffers[type].filter((entry) => !isCleared(entry.name));
  if (type === "mark") for (const other of markTimes.keys()) if (isCleared(other)) markTimes.delete(other);
}

function timerify(original, options = {}) {
  checkFunction("fn", original);
  if (checkObject("options", options).histogram !== undefined) throw notSupported("the option 'histogram' of timerify");
  function timerified(...values) {
    const start = clock.now();
    function finish() {
      const entry = new PerformanceEntry(FROM_LIBRARY, original.name, "function", start, clock.now() - start, values);
      publish(Object.assign(entry, values));
    }
    const result = new.target ? Reflect.construct(original, values) : Reflect.apply(original, this, values);
    if (!new.target && typeof result?.finally === "function") return result.finally(finish);
    finish();
    return result;
  }
  const name = `timerified ${original.name}`;
  return Object.defineProperties(timerified, { length: { value: original.length }, name: { value: name } });
}

class PerformanceObserverEntryList {
  #entries;

  constructor(token, entries) {
    checkConstructedByLibrary(token);
    this.#entries = entries.sort((a, b) => a.startTime - b.startTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  getEntriesByType(type) {
    return this.#entries.filter((entry) => entry.entryType === `${type}`);
  }

  getEntriesByName(name, type = undefined) {
    return (type ? this.getEntriesByType(type) : this.#entries).filter((entry) => entry.name === `${name}`);
  }
}

const buffered = () => new PerformanceObserverEntryList(FROM_LIBRARY, [...buffers.mark, ...buffers.measure]);

/** The entries that wait for one observer. */
class Inbox {
  types = new Set();
  entries = [];

  constructor(deliver) {
    this.deliver = deliver;
  }

  add(entry) {
    if (this.entries.push(entry) === 1) setImmediate(() => this.entries.length > 0 && this.deliver());
  }
}

class PerformanceObserver {
  #inbox;

  static get supportedEntryTypes() {
    return ENTRY_TYPES;
  }

  constructor(callback) {
    checkFunction("callback", callback);
    this.#inbox = new Inbox(() => {
      callback.call(this, new PerformanceObserverEntryList(FROM_LIBRARY, this.takeRecords()), this);
    });
  }

  observe(options = {}) {
    const { entryTypes, type, buffered: wantsBuffered } = checkObject("options", options);
    checkArgumentCount(entryTypes === undefined && type === undefined ? 0 : 2, "options.entryTypes", "options.type");
    if (entryTypes !== undefined && type !== undefined) {
      throw invalidValue("options.entryTypes", entryTypes, "options.entryTypes can not set with options.type together");
    }
    const types = checkArray("options.entryTypes", entryTypes ?? [...this.#inbox.types, type]);
    const missing = types.find((each) => MISSING_TYPES.includes(each));
    if (missing !== undefined) throw notSupported(`performance entries of type '${missing}'`);
    this.#inbox.types = new Set(types);
    inboxes.add(this.#inbox);
    if (wantsBuffered) for (const entry of buffered().getEntriesByType(type)) this.#inbox.add(entry);
  }

  disconnect() {
    inboxes.delete(this.#inbox);
    this.#inbox.types.clear();
    this.takeRecords();
  }

  takeRecords() {
    return this.#inbox.entries.splice(0);
  }
}

for (const kind of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) {
  defineInterface(kind, (entry) => entry.toJSON());
}
defineInterface(PerformanceObserver);
defineInterface(PerformanceObserverEntryList);

module.exports = {
  ...{ PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, PerformanceObserverEntryList },
  ...{ buffered, clear, mark, measure, timerify },
};
