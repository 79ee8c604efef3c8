// `Duplex`, which is both readable and writable, and `Transform`, in which what is written decides what is read.
"use strict";

const { nextTick } = require("binding/loop");
const { defineMembers, inherit, setUpStream } = require("internal/stream/base");
const errors = require("internal/stream/errors");
const { IS_DUPLEX, READABLE_HOOKS, Readable, ReadableState, startReading } = require("internal/stream/readable");
const { WRITABLE_HOOKS, WritableState, startWriting, writableMembers } = require("internal/stream/writable");

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._readableState = new ReadableState(options, this, true);
  this._writableState = new WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false)
    Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) {
    Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  }
  setUpStream(this, options, [...READABLE_HOOKS, ...WRITABLE_HOOKS], (stream) => {
    startReading(stream);
    startWriting(stream);
  });
}

inherit(Duplex, Readable);
defineMembers(Duplex.prototype, writableMembers);
Object.defineProperty(Duplex.prototype, IS_DUPLEX, { value: true });

Object.assign(Duplex, {
  from: (body) => require("internal/stream/compose").duplexFrom(body, "body"),
  fromWeb: (...values) => require("internal/stream/web_adapters").duplexFromWeb(...values),
  toWeb: (...values) => require("internal/stream/web_adapters").duplexToWeb(...values),
});

const HELD_CALLBACK = Symbol("held callback"); // of the last write, until the readable side has room

function Transform(given) {
  if (!(this instanceof Transform)) return new Transform(given);
  // With no room to read into, there is none to write into either, unless the options say so.
  const isUnbuffered = (given?.highWaterMark ?? given?.readableHighWaterMark) === 0;
  const unbuffered = {
    highWaterMark: null,
    readableHighWaterMark: 0,
    writableHighWaterMark: given?.writableHighWaterMark || 0,
  };
  Duplex.call(this, isUnbuffered ? { ...given, ...unbuffered } : given);
  this._readableState.sync = false;
  this[HELD_CALLBACK] = null;
  if (typeof given?.transform === "function") this._transform = given.transform;
  if (typeof given?.flush === "function") this._flush = given.flush;
  this.on("prefinish", flushAfterOwnFinal);
}

function flush(callback) {
  const end = (error, chunk) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (chunk !== null && chunk !== undefined) this.push(chunk);
    this.push(null);
    return callback?.();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(end);
  else end();
}

function flushAfterOwnFinal() {
  if (this._final !== flush) flush.call(this);
}

inherit(Transform, Duplex);
Object.assign(Transform.prototype, {
  _final: flush,

  _transform() {
    throw errors.notImplemented("_transform()");
  },

  _write(chunk, encoding, callback) {
    const readable = this._readableState;
    const lengthBefore = readable.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return callback(error);
      if (result !== null && result !== undefined) this.push(result);
      if (readable.ended) return nextTick(callback);
      const isFull = readable.length !== lengthBefore && readable.length >= readable.highWaterMark;
      if (!isFull || this._writableState.ended) return callback();
      this[HELD_CALLBACK] = callback;
      return undefined;
    });
  },

  _read() {
    const callback = this[HELD_CALLBACK];
    this[HELD_CALLBACK] = null;
    callback?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform);
PassThrough.prototype._transform = (chunk, encoding, callback) => callback(null, chunk);

module.exports = { Duplex, PassThrough, Transform };
