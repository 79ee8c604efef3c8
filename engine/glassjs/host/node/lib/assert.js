"use strict";

const { assert, strictAssert } = require("binding/modules");

require("binding/lazy").defineLazy(assert, "internal/call_tracker", ["CallTracker"]);
Object.defineProperty(strictAssert, "CallTracker", Object.getOwnPropertyDescriptor(assert, "CallTracker"));

module.exports = assert;
