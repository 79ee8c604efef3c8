// Random values from the system's secure source.
"use strict";

const binding = require("binding/crypto");
const {
  checkBoolean,
  checkFunction,
  checkNumber,
  checkObject,
  invalidArgument,
  outOfRange,
} = require("binding/errors");
const { LARGEST_INT32, bufferOn, isBinary, withCallback } = require("internal/crypto/arguments");

const INT_BYTES = 6;
const INT_VALUES = 2 ** (8 * INT_BYTES);

const countOf = (name, value, most) => Math.floor(checkNumber(name, value, 0, most));

function randomBytes(size, callback) {
  if (callback !== undefined) return withCallback(randomBytes)(size, callback);
  return binding.randomBytes(countOf("size", size, LARGEST_INT32));
}

/** The offset and the size count the array's elements. */
function randomFillSync(buf, offset = 0, size = undefined) {
  if (!isBinary(buf)) throw invalidArgument("buf", "an instance of ArrayBuffer or ArrayBufferView", buf);
  const width = buf.BYTES_PER_ELEMENT ?? 1;
  const start = countOf("offset", checkNumber("offset", offset) * width, buf.byteLength);
  const count =
    size === undefined ? buf.byteLength - start : countOf("size", checkNumber("size", size) * width, LARGEST_INT32);
  if (start + count > buf.byteLength) throw outOfRange("size + offset", `<= ${buf.byteLength}`, start + count);
  bufferOn(buf).set(binding.randomBytes(count), start);
  return buf;
}

/** By rejection sampling, so that each value is equally likely. */
function randomInt(...values) {
  const hasMin = values[1] !== undefined && typeof values[1] !== "function";
  const [min, max, callback] = hasMin ? values : [0, ...values];
  if (callback !== undefined) return withCallback(randomInt)(min, max, checkFunction("callback", callback));
  if (!Number.isSafeInteger(min)) throw invalidArgument("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) throw invalidArgument("max", "a safe integer", max);
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= INT_VALUES) throw outOfRange(hasMin ? "max - min" : "max", `<= ${INT_VALUES - 1}`, range);
  for (;;) {
    const drawn = binding.randomBytes(INT_BYTES).readUIntBE(0, INT_BYTES);
    if (drawn < INT_VALUES - (INT_VALUES % range)) return min + (drawn % range);
  }
}

/** Version 4 of RFC 9562. No entropy is ever cached. */
function randomUUID(options = {}) {
  checkBoolean("options.disableEntropyCache", checkObject("options", options).disableEntropyCache ?? false);
  const bytes = binding.randomBytes(16);
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  const hex = bytes.toString("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

module.exports = { randomBytes, randomFill: withCallback(randomFillSync), randomFillSync, randomInt, randomUUID };
