// One compression or decompression: its checked options, and the steps that take a chunk through binding/zlib.
"use strict";

const { Buffer, maxLength } = require("binding/buffer");
const { checkNumber, codedError, invalidArgument, outOfRange } = require("binding/errors");
const native = require("binding/zlib");
const { codes, constants } = require("internal/zlib/constants");

const LARGEST_OUTPUT = 256 * 1024; // of one step

// The container of each kind of stream, and whether it compresses. "any" is zlib's or gzip's, as the header tells.
const KINDS = {
  Deflate: ["zlib", true],
  Inflate: ["zlib", false],
  Gzip: ["gzip", true],
  Gunzip: ["gzip", false],
  DeflateRaw: ["raw", true],
  InflateRaw: ["raw", false],
  Unzip: ["any", false],
};

/** A Buffer on the same memory, or undefined for a value that has none. */
function bufferOn(value) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer || value instanceof SharedArrayBuffer ? Buffer.from(value) : undefined;
}

function checkSetting(name, value, least, most, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (!Number.isFinite(checkNumber(name, value))) throw outOfRange(name, "a finite number", value);
  if (value >= least && value <= most) return Math.trunc(value);
  throw outOfRange(name, most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`, value);
}

function dictionaryOf(given) {
  const dictionary = given === undefined ? Buffer.alloc(0) : bufferOn(given);
  if (dictionary !== undefined) return dictionary;
  throw invalidArgument("options.dictionary", "an instance of Buffer, TypedArray, DataView, or ArrayBuffer", given);
}

function tooLarge(limit) {
  return codedError(RangeError, "ERR_BUFFER_TOO_LARGE", `Cannot create a Buffer larger than ${limit} bytes`);
}

class Codec {
  bytesUsed = 0;
  #native;

  constructor(container, compresses, options) {
    const setting = (name, ...range) => checkSetting(`options.${name}`, options?.[name], ...range);
    const readsWindowSize = !compresses && container !== "raw" && (options?.windowBits ?? 0) === 0;
    this.container = container;
    this.compresses = compresses;
    this.windowBits = readsWindowSize ? 0 : setting("windowBits", compresses && container === "gzip" ? 9 : 8, 15, 15);
    this.level = setting("level", -1, 9, -1);
    this.memLevel = setting("memLevel", 1, 9, 8);
    this.strategy = setting("strategy", 0, constants.Z_FIXED, 0);
    this.dictionary = dictionaryOf(options?.dictionary);
    this.chunkSize = setting("chunkSize", constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);
    this.flush = setting("flush", 0, constants.Z_BLOCK, constants.Z_NO_FLUSH);
    this.finishFlush = setting("finishFlush", 0, constants.Z_BLOCK, constants.Z_FINISH);
    this.maxOutputLength = setting("maxOutputLength", 1, maxLength, maxLength);
    this.reset();
  }

  reset() {
    const create = this.compresses ? native.newDeflater : native.newInflater;
    const tuning = this.compresses ? [this.level, this.memLevel, this.strategy] : [];
    this.#native = create(this.container, this.windowBits, this.dictionary, ...tuning);
  }

  /** Only after a flush. */
  changeLevel(level, strategy) {
    Object.assign(this, { level, strategy });
    if (this.compresses) native.changeLevel(this.#native, level, strategy);
  }

  /** Gives `{ output, used, isDone }`. Input that is left when it is done comes after the end of the stream. */
  step(data, offset, flush, room) {
    const mode = checkSetting("flush", flush, 0, constants.Z_BLOCK, constants.Z_NO_FLUSH);
    const result = native.step(this.#native, data, offset, mode, Math.min(room, LARGEST_OUTPUT));
    const { errno } = result;
    if (errno !== undefined) throw Object.assign(new Error(result.message), { errno, code: codes[errno] });
    this.bytesUsed += result.used;
    return result;
  }

  convert(data, flush) {
    const outputs = [];
    for (let offset = 0, size = 0, result; !result?.isDone; offset += result.used) {
      result = this.step(data, offset, flush, this.maxOutputLength + 1);
      size += result.output.length;
      if (size > this.maxOutputLength) throw tooLarge(this.maxOutputLength);
      outputs.push(result.output);
    }
    return outputs.length === 1 ? outputs[0] : Buffer.concat(outputs);
  }
}

module.exports = { Codec, KINDS, bufferOn, checkSetting, tooLarge };
