// zlib's transform streams. Each step of the work waits for the loop's I/O phase, as if a thread had done it.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkFunction, notSupported } = require("binding/errors");
const { complete, nextTick } = require("binding/loop");
const { defineMembers, inherit } = require("internal/stream/base");
const { Transform } = require("internal/stream/duplex");
const { finished } = require("internal/stream/finished");
const { Codec, KINDS, bufferOn, checkSetting, tooLarge } = require("internal/zlib/codec");
const { constants } = require("internal/zlib/constants");

const CODEC = Symbol("codec");
const FLUSH = Symbol("flush"); // on an empty chunk that stands for a call of `flush`
const NEW_LEVEL = Symbol("new level"); // on one that stands for a call of `params`
const RESUME = Symbol("resume"); // the next step, while it waits for the reader

function Zlib(container, compresses, options) {
  const codec = (this[CODEC] = new Codec(container, compresses, options));
  Transform.call(this, { ...options, flush: undefined, encoding: null, objectMode: false, writableObjectMode: false });
  this[RESUME] = null;
  // Undocumented, but minizlib and pngjs work through these.
  this._handle = { close() {}, writeSync: (...values) => inflateInto(this, ...values) };
  this._writeState = [0, 0];
  this._outOffset = 0;
  this._chunkSize = codec.chunkSize;
  this._finishFlushFlag = codec.finishFlush;
}

/** zlib's own calling convention: `_writeState` tells how much of the output and of the input is left. */
function inflateInto(stream, flush, input, inputStart, inputSize, output, outputStart, outputSize) {
  if (stream[CODEC].compresses) throw notSupported("_handle.writeSync of a compressor");
  const data = input.subarray(inputStart, inputStart + inputSize);
  let [offset, size] = [0, 0];
  for (let result; size < outputSize && !result?.isDone; offset += result.used) {
    result = stream[CODEC].step(data, offset, flush, outputSize - size);
    size += result.output.copy(output, outputStart + size);
  }
  stream._writeState = [outputSize - size, inputSize - offset];
}

function convertInSteps(stream, data, flush, callback) {
  const codec = stream[CODEC];
  let offset = 0;
  function step() {
    if (stream.destroyed) return callback();
    let result;
    try {
      result = codec.step(data, offset, flush, codec.chunkSize);
    } catch (error) {
      return stream.destroy(error);
    }
    offset += result.used;
    let hasRoom = true;
    for (let start = 0; start < result.output.length; start += codec.chunkSize) {
      hasRoom = stream.push(result.output.subarray(start, start + codec.chunkSize));
    }
    if (data[NEW_LEVEL]) codec.changeLevel(...data[NEW_LEVEL]);
    if (result.isDone && offset < data.length) stream.push(null);
    if (result.isDone) return callback();
    return hasRoom || stream.destroyed ? complete(step) : (stream[RESUME] = step);
  }
  complete(step);
}

inherit(Zlib, Transform);
defineMembers(Zlib.prototype, {
  _transform(chunk, encoding, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    convertInSteps(this, chunk, isLast ? this._finishFlushFlag : (chunk[FLUSH] ?? this[CODEC].flush), callback);
  },

  _read(size) {
    if (this[RESUME] !== null) complete(this[RESUME]);
    this[RESUME] = null;
    Transform.prototype._read.call(this, size);
  },

  // So "finish" does not wait for the last output to be read.
  _final(callback) {
    callback();
  },

  _flush(callback) {
    this._transform(Buffer.alloc(0), "buffer", callback);
  },

  _destroy(error, callback) {
    this._handle = null;
    callback(error);
  },

  _processChunk(chunk, flush, callback) {
    if (typeof callback === "function") return convertInSteps(this, chunk, flush, callback);
    return this[CODEC].convert(chunk, flush);
  },

  flush(...given) {
    const [kind, callback] = typeof given[0] === "function" ? [undefined, given[0]] : given;
    const marker = Buffer.alloc(0);
    marker[FLUSH] = checkSetting("kind", kind, 0, constants.Z_BLOCK, constants.Z_FULL_FLUSH);
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once("end", callback);
  },

  params(givenLevel, givenStrategy, callback) {
    const codec = this[CODEC];
    const level = checkSetting("level", givenLevel, -1, 9, codec.level);
    const strategy = checkSetting("strategy", givenStrategy, 0, constants.Z_FIXED, codec.strategy);
    if (level === codec.level && strategy === codec.strategy) return nextTick(callback);
    // The change must come before the next write, which the callback of this one does not.
    const marker = Object.assign(Buffer.alloc(0), { [FLUSH]: constants.Z_SYNC_FLUSH, [NEW_LEVEL]: [level, strategy] });
    this.write(marker, () => callback?.());
    return undefined;
  },

  reset() {
    this[CODEC].reset();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  get bytesWritten() {
    return this[CODEC].bytesUsed;
  },
  get _closed() {
    return !this._handle;
  },
  get _outBuffer() {
    return Buffer.alloc(this._chunkSize);
  },
});

/** A function and not a class, because packages call it without `new` and extend it with `call`. */
function defineKind(name, container, compresses) {
  function Kind(options) {
    if (!(this instanceof Kind)) return new Kind(options);
    Zlib.call(this, container, compresses, options);
  }
  inherit(Object.defineProperty(Kind, "name", { value: name }), Zlib);
  return Kind;
}

/** The form with a callback, such as `zlib.gzip`. */
function convertWhole(Kind, data, options, callback) {
  checkFunction("callback", callback);
  const engine = new Kind(options);
  const { maxOutputLength } = engine[CODEC];
  const outputs = [];
  let size = 0;
  engine.on("data", (chunk) => {
    outputs.push(chunk);
    size += chunk.length;
    if (size > maxOutputLength) engine.destroy(tooLarge(maxOutputLength));
  });
  engine.on("error", callback).on("end", () => {
    const buffer = Buffer.concat(outputs);
    engine.close();
    callback(null, options?.info ? { buffer, engine } : buffer);
  });
  engine.end(bufferOn(data) ?? data);
}

for (const [name, kind] of Object.entries(KINDS)) exports[name] = defineKind(name, ...kind);
exports.convertWhole = convertWhole;
