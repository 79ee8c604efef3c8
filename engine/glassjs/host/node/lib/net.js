// node:net. Its parts are in internal/net/, and each loads when it is first read.
"use strict";

const { checkBoolean, checkInteger } = require("binding/errors");
const { defineLazy } = require("binding/lazy");
const { isIP, normalizeArguments } = require("internal/net/addresses");

let autoSelectsFamily = true;
let attemptTimeout = 250;

function connect(...values) {
  const [options, callback] = normalizeArguments(values);
  const socket = new (require("internal/net/socket").Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

Object.assign(exports, {
  _normalizeArgs: normalizeArguments,
  connect,
  createConnection: connect,
  createServer: (options, listener) => new (require("internal/net/server").Server)(options, listener),
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
  getDefaultAutoSelectFamily: () => autoSelectsFamily,
  setDefaultAutoSelectFamily(value) {
    autoSelectsFamily = checkBoolean("value", value);
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    attemptTimeout = Math.max(checkInteger("value", value, 1, 2 ** 31 - 1), 10);
  },
});
defineLazy(exports, "internal/net/socket", ["Socket", "Stream"]);
defineLazy(exports, "internal/net/server", ["Server"]);
