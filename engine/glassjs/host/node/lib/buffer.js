// node:buffer. The class itself is Python, in ../buffer/.
"use strict";

const native = require("binding/buffer");
const { codedError, invalidArgument } = require("binding/errors");
const { defineLazy } = require("binding/lazy");

const { Buffer } = native;

function SlowBuffer(size) {
  return Buffer.allocUnsafeSlow(size);
}
Object.setPrototypeOf(SlowBuffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);

function checkBytes(input) {
  const isBuffer = input instanceof ArrayBuffer || input instanceof SharedArrayBuffer;
  if (!isBuffer && (!ArrayBuffer.isView(input) || input instanceof DataView)) {
    throw invalidArgument("input", "an instance of ArrayBuffer, Buffer, or TypedArray", input);
  }
  return input;
}

// For each encoding that `transcode` takes, the characters that it cannot hold.
const UNREPRESENTABLE = { __proto__: null, utf8: null, utf16le: null, latin1: /[^\0-\xff]/gu, ascii: /[^\0-\x7f]/gu };

function transcode(source, fromEncoding, toEncoding) {
  if (!(source instanceof Uint8Array)) throw invalidArgument("source", "an instance of Buffer or Uint8Array", source);
  const [from, to] = [fromEncoding, toEncoding].map((name) => native.findEncoding(String(name ?? "utf8")));
  if (source.length > 0 && !(from in UNREPRESENTABLE && to in UNREPRESENTABLE)) {
    throw codedError(Error, "U_ILLEGAL_ARGUMENT_ERROR", "Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]");
  }
  const text = Buffer.from(source).toString(from);
  return Buffer.from(UNREPRESENTABLE[to] ? text.replace(UNREPRESENTABLE[to], "?") : text, to);
}

module.exports = {
  Buffer,
  SlowBuffer,
  transcode,
  isUtf8: (input) => native.isUtf8(checkBytes(input)),
  isAscii: (input) => native.isAscii(checkBytes(input)),
  kMaxLength: native.maxLength,
  kStringMaxLength: native.maxStringLength,
  btoa: native.btoa,
  atob: native.atob,
  constants: Object.freeze({ MAX_LENGTH: native.maxLength, MAX_STRING_LENGTH: native.maxStringLength }),
  get INSPECT_MAX_BYTES() {
    return native.inspectedBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    native.inspectedBytes = count;
  },
};
defineLazy(module.exports, "internal/blob", ["Blob", "File"]);
defineLazy(module.exports, "internal/url/object_urls", ["resolveObjectURL"]);
