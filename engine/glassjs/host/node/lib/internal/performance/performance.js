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

Object.defineProperties(Performance.prototype, {
  now: { value: clock.now, writable: true, enumerable: true, configurable: true },
  [Symbol.toStringTag]: { value: "Performance", configurable: true },
});

module.exports = { Performance, performance: new Performance(FROM_LIBRARY) };
