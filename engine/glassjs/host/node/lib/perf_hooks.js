// node:perf_hooks.
"use strict";

const { defineLazy } = require("binding/lazy");
const { Performance, performance } = require("internal/performance/performance");

Object.assign(exports, { Performance, performance });
defineLazy(exports, "internal/performance/timeline", [
  ...["PerformanceEntry", "PerformanceMark", "PerformanceMeasure"],
  ...["PerformanceObserver", "PerformanceObserverEntryList"],
]);
