// node:dns: `lookup`, which asks the system. The functions that speak to name servers themselves are missing.
"use strict";

const {
  checkBoolean,
  checkFunction,
  checkNumber,
  checkString,
  invalidArgument,
  invalidValue,
} = require("binding/errors");
const { closeHandle, nextTick, openHandle } = require("binding/loop");
const { ADDRCONFIG, ALL, V4MAPPED, lookUp } = require("binding/net");
const { isIP, lookupError } = require("internal/net/addresses");

const FIRST_FAMILY = { __proto__: null, verbatim: 0, ipv4first: 4, ipv6first: 6 };
let defaultOrder = "verbatim";

function checkOneOf(name, value, allowed) {
  if (allowed.includes(value)) return value;
  const listed = allowed.map((item) => (typeof item === "string" ? `'${item}'` : item)).join(", ");
  throw invalidValue(name, value, `must be one of: ${listed}`);
}

function readOptions(given) {
  if (typeof given === "number")
    return { family: checkOneOf("family", given, [0, 4, 6]), hints: 0, order: defaultOrder };
  if (given !== undefined && typeof given !== "object")
    throw invalidArgument("options", "of type object or integer", given);
  const hints = checkNumber("options.hints", given?.hints ?? 0) >>> 0;
  if (hints & ~(ADDRCONFIG | ALL | V4MAPPED)) throw invalidValue("hints", hints);
  const family = given?.family === "IPv4" ? 4 : given?.family === "IPv6" ? 6 : (given?.family ?? 0);
  const isVerbatim = checkBoolean("options.verbatim", given?.verbatim ?? true);
  const order = given?.order ?? (given?.verbatim === undefined ? defaultOrder : isVerbatim ? "verbatim" : "ipv4first");
  return {
    family: checkOneOf("options.family", family, [0, 4, 6]),
    hints,
    all: checkBoolean("options.all", given?.all ?? false),
    order: checkOneOf("options.order", order, Object.keys(FIRST_FAMILY)),
  };
}

function lookup(hostname, ...rest) {
  if (hostname) checkString("hostname", hostname);
  const [given, callback] = typeof rest[0] === "function" ? [undefined, rest[0]] : rest;
  checkFunction("callback", callback);
  const { family, hints, all, order } = readOptions(given);
  const answer = (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family));
  if (!hostname) {
    nextTick(answer, all ? [] : [{ address: null, family: family === 6 ? 6 : 4 }]);
  } else if (isIP(hostname)) {
    nextTick(answer, [{ address: hostname, family: isIP(hostname) }]);
  } else {
    if (hostname.includes("\0")) throw invalidValue("hostname", hostname, "must be a string without null bytes");
    const handle = openHandle((name, code, found) => {
      closeHandle(handle);
      const rank = (entry) => (entry.family === FIRST_FAMILY[order] ? 0 : 1);
      if (code) callback(lookupError(code, hostname));
      else answer(found.sort((left, right) => rank(left) - rank(right)));
    });
    lookUp(handle, hostname, family, hints);
  }
  return {};
}

Object.defineProperty(lookup, Symbol.for("nodejs.util.promisify.custom"), {
  get: () => require("dns/promises").lookup,
});

module.exports = {
  lookup,
  getDefaultResultOrder: () => defaultOrder,
  setDefaultResultOrder(order) {
    defaultOrder = checkOneOf("dnsOrder", order, Object.keys(FIRST_FAMILY));
  },
  ADDRCONFIG,
  ALL,
  V4MAPPED,
  NODATA: "ENODATA",
  NOTFOUND: "ENOTFOUND",
  get promises() {
    return require("dns/promises");
  },
};
