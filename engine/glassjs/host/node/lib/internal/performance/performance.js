// The global `performance`. Most programs only read its clock, so the timeline loads when it is used.
"use strict";

const clock = require("binding/modules").performance;
const { EventTarget } = require("internal/event_target");
const { FROM_LIBRARY, checkConstructedByLibrary } = require("internal/web_idl");

const timeline = () => require("internal/performance/timeline");

class Performance extends EventTarget {
  constructor(token = undefined) {
    checkConstructedByLibrary(token);
    super();
  }

  get timeOrigin() {
    return clock.timeOrigin;
  }

  mark(...values) {
    return timeline().mark(...values);
  }

  measure(...values) {
    return timeline().measure(...values);
  }

  clearMarks(name = undefined) {
    timeline().clear("mark", name);
  }

  clearMeasures(name = undefined) {
    timeline().clear("measure", name);
  }

  getEntries() {
    return timeline().buffered().getEntries();
  }

  getEntriesByName(name, type = undefined) {
    return timeline().buffered().getEntriesByName(name, type);
  }

  getEntriesByType(type) {
    return timeline().buffered().getEntriesByType(type);
  }

  timerify(original, options = undefined) {
    return timeline().timerify(original, options);
  }

  toJSON() {
    return { timeOrigin: this.timeOrigin };
  }
}

/** The share of the time in which the loop has not waited: in all, since one result, or between two. */
function eventLoopUtilization(first = undefined, second = undefined) {
  const waited = require("binding/loop").timeWaited();
  const [end, start] = second ? [first, second] : [{ idle: waited, active: clock.now() - waited }, first];
  const [idle, active] = [end.idle - (start?.idle ?? 0), end.active - (start?.active ?? 0)];
  return { idle, active, utilization: active / (idle + active) };
}

Object.defineProperties(Performance.prototype, {
  now: { value: clock.now, writable: true, enumerable: true, configurable: true },
  eventLoopUtilization: { value: eventLoopUtilization, writable: true, configurable: true },
  [Symbol.toStringTag]: { value: "Performance", configurable: true },
});

module.exports = { Performance, performance: new Performance(FROM_LIBRARY) };
