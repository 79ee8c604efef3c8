// node:string_decoder: turns a sequence of Buffers into text, holding back a character that a chunk has cut in two.
"use strict";

const { Buffer, findEncoding } = require("binding/buffer");
const { codedError, invalidArgument } = require("binding/errors");

const HELD = Symbol("held bytes");
const NO_BYTES = Buffer.alloc(0);

function utf8SequenceLength(lead) {
  return lead >= 0xf8 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
}

// For each encoding with units of several bytes: how many bytes at the end of the data are an unfinished one.
const UNFINISHED = {
  __proto__: null,
  utf8(data) {
    for (let count = 1; count <= 3 && count <= data.length; count++) {
      const byte = data[data.length - count];
      if ((byte & 0xc0) !== 0x80) return utf8SequenceLength(byte) > count ? count : 0;
    }
    return 0;
  },
  utf16le(data) {
    const odd = data.length % 2;
    return (data[data.length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
  },
  base64: (data) => data.length % 3,
  base64url: (data) => data.length % 3,
};

// A function and not a class, because packages extend it with `StringDecoder.call(this)`.
function StringDecoder(encoding) {
  this.encoding = findEncoding(String(encoding || "utf8"));
  if (this.encoding === undefined) throw codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);
  this[HELD] = NO_BYTES;
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === "string") return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw invalidArgument("buf", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
    }
    let data = chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (this[HELD].length > 0) data = Buffer.concat([this[HELD], data]);
    const complete = data.length - (UNFINISHED[this.encoding]?.(data) ?? 0);
    this[HELD] = complete === data.length ? NO_BYTES : Buffer.from(data.subarray(complete));
    return data.toString(this.encoding, 0, complete);
  },

  end(chunk) {
    const text = (chunk === undefined ? "" : this.write(chunk)) + this[HELD].toString(this.encoding);
    this[HELD] = NO_BYTES;
    return text;
  },

  text(chunk, offset) {
    this[HELD] = NO_BYTES;
    return this.write(chunk.slice(offset));
  },
});

/** The length in bytes of the unit whose start is held back. */
function unitLength({ encoding, [HELD]: held }) {
  if (held.length === 0) return 0;
  if (encoding === "utf16le") return held.length === 1 ? 2 : 4;
  return encoding === "utf8" ? utf8SequenceLength(held[0]) : 3;
}

// Undocumented, and read by packages that subclass the decoder.
for (const [name, read] of Object.entries({
  lastChar: (decoder) => Buffer.concat([decoder[HELD]], 4),
  lastNeed: (decoder) => unitLength(decoder) - decoder[HELD].length,
  lastTotal: unitLength,
})) {
  Object.defineProperty(StringDecoder.prototype, name, {
    get() {
      return read(this);
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = { StringDecoder };
