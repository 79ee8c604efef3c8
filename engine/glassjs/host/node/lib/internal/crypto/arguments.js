// Reading the arguments of `crypto`.
"use strict";

const { Buffer } = require("binding/buffer");
const { findDigest } = require("binding/crypto");
const { checkFunction, checkString, codedError, invalidArgument } = require("binding/errors");

const LARGEST_INT32 = 2 ** 31 - 1;
const TEXT_OR_BINARY = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView";

const isBinary = (value) =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/** A Buffer on the same memory. */
const bufferOn = (data) =>
  ArrayBuffer.isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : Buffer.from(data);

function bytesOf(name, value, encoding = undefined, expected = TEXT_OR_BINARY) {
  if (typeof value === "string") return Buffer.from(value, encoding === "buffer" ? undefined : encoding);
  if (isBinary(value)) return bufferOn(value);
  throw invalidArgument(name, expected, value);
}

/** The binding's name for a digest of a fixed size, and that size. */
function fixedDigestOf(name, given) {
  const found = findDigest(checkString(name, given));
  if (found?.[1] > 0) return found;
  throw codedError(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${given}`);
}

/** The form of a function that takes a callback last. It does the work at once, and reports in a later turn. */
const withCallback =
  (synchronous) =>
  (...values) => {
    const callback = checkFunction("callback", values.pop());
    require("binding/loop").complete(callback, null, synchronous(...values));
  };

module.exports = { LARGEST_INT32, bufferOn, bytesOf, fixedDigestOf, isBinary, withCallback };
