// node:zlib, without Brotli. The synchronous functions do not load the streams.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkInteger, invalidArgument } = require("binding/errors");
const native = require("binding/zlib");
const { defineLazy } = require("binding/lazy");
const { Codec, KINDS, bufferOn } = require("internal/zlib/codec");
const { codes, constants } = require("internal/zlib/constants");

const streams = () => require("internal/zlib/streams");

function bytesOf(name, data, expected) {
  const bytes = typeof data === "string" ? Buffer.from(data) : bufferOn(data);
  if (bytes === undefined) throw invalidArgument(name, `of type string or an instance of ${expected}`, data);
  return bytes;
}

function crc32(data, value = 0) {
  const bytes = bytesOf("data", data, "Buffer, TypedArray, or DataView");
  return native.crc32(bytes, checkInteger("value", value, 0, 2 ** 32 - 1));
}

function convertSync(kind, data, options) {
  const engine = options?.info ? new (streams()[kind])(options) : null;
  const codec = new Codec(...KINDS[kind], options);
  const bytes = bytesOf("buffer", data, "Buffer, TypedArray, DataView, or ArrayBuffer");
  if (engine === null) return codec.convert(bytes, codec.finishFlush);
  return { buffer: engine._processChunk(bytes, codec.finishFlush), engine };
}

Object.assign(exports, { crc32, constants, codes });
defineLazy(exports, "internal/zlib/streams", Object.keys(KINDS));
for (const kind of Object.keys(KINDS)) {
  const verb = kind[0].toLowerCase() + kind.slice(1);
  Object.assign(exports, {
    [verb](data, options, callback) {
      const rest = typeof options === "function" ? [{}, options] : [options, callback];
      streams().convertWhole(streams()[kind], data, ...rest);
    },
    [`${verb}Sync`]: (data, options) => convertSync(kind, data, options),
    [`create${kind}`]: function create(options) {
      return new (streams()[kind])(options);
    },
  });
}

// Deprecated, and still much used: `zlib.Z_SYNC_FLUSH`.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith("BROTLI")) Object.defineProperty(exports, name, { value });
}
