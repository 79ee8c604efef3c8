// node:cluster, as a primary with no workers sees it.
"use strict";

const EventEmitter = require("events");

module.exports = Object.assign(new EventEmitter(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  SCHED_NONE: 1,
  SCHED_RR: 2,
});
