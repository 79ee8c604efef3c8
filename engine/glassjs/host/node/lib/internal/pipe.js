// Streams over the reactor's pipes. One keeps the program running only while a read or a write is under way.
"use strict";

const { closeHandle, complete, keepAlive, openHandle } = require("binding/loop");
const binding = require("binding/pipes");
const { briefError } = require("internal/process/system_error");
const { inherit } = require("internal/stream/base");
const { Duplex } = require("internal/stream/duplex");

const STATE = Symbol("pipe");

function Pipe(options) {
  Duplex.call(this, options);
  const state = { handle: null, isReading: false, onWritten: null, hasRef: true, isLent: false };
  Object.defineProperty(this, STATE, { value: state });
}
inherit(Pipe, Duplex);

/** Gives the number under which the reactor is to open the pipe. */
function openPipeHandle(pipe) {
  const state = pipe[STATE];
  state.handle = openHandle((event, code, data) => {
    const { onWritten } = state;
    if (event === "read") state.isReading = false;
    else state.onWritten = null;
    updateRef(pipe);
    if (event === "written") onWritten(code && briefError(code, "write"));
    else if (code) pipe.destroy(briefError(code, "read"));
    else if (data.length > 0) pipe.push(data);
    else endInput(pipe);
  });
  updateRef(pipe);
  return state.handle;
}

function endInput(pipe) {
  pipe.push(null);
  pipe.read(0); // so that "end" comes even if nobody reads
}

function updateRef(pipe) {
  const { handle, hasRef, isReading, onWritten } = pipe[STATE];
  if (handle !== null) keepAlive(handle, (hasRef && isReading) || onWritten !== null);
}

function setReading(pipe, isReading) {
  const state = pipe[STATE];
  if (state.handle === null || state.isReading === isReading) return;
  state.isReading = isReading;
  binding.read(state.handle, isReading);
  updateRef(pipe);
}

function setRef(pipe, hasRef) {
  pipe[STATE].hasRef = hasRef;
  updateRef(pipe);
  return pipe;
}

/** Gives the handle of a pipe that another child is to use. What comes through it is then for that child alone. */
function lendPipe(pipe) {
  pipe[STATE].isLent = true;
  setReading(pipe, false);
  return pipe[STATE].handle;
}

Object.assign(Pipe.prototype, {
  _read() {
    if (!this[STATE].isLent) setReading(this, true);
  },
  /** The process at the other end has gone. Output that nobody reads would hold back its "close". */
  drain() {
    if (this[STATE].isLent) this.destroy();
    else if (this.readable && this.listenerCount("readable") === 0 && this.readableFlowing === null) this.resume();
  },
  _write(chunk, encoding, callback) {
    if (this[STATE].handle === null) return callback(); // the child has failed to start, which it reports itself
    let isWritten;
    try {
      isWritten = binding.write(this[STATE].handle, chunk);
    } catch (error) {
      return callback(briefError(error.code, "write"));
    }
    if (isWritten) return callback();
    this[STATE].onWritten = callback;
    return updateRef(this);
  },
  _final(callback) {
    if (this[STATE].handle !== null) binding.shutdown(this[STATE].handle);
    callback();
  },
  _destroy(error, callback) {
    const { handle } = this[STATE];
    this[STATE].handle = null;
    if (handle === null) callback(error);
    else closeHandle(handle, () => callback(error));
  },
  /** For a pipe to a child that could not be started. */
  endUnopened() {
    closeHandle(this[STATE].handle);
    this[STATE].handle = null;
    if (this.readable) complete(endInput, this);
  },
  ref() {
    return setRef(this, true);
  },
  unref() {
    return setRef(this, false);
  },
});

/** Reads a descriptor that others may read too, so it takes nothing from it until asked, nor while it is paused. */
function InputStream(fd, options) {
  Pipe.call(this, { ...options, writable: false });
  this.fd = fd;
  this.on("pause", () => stopReading(this));
}
inherit(InputStream, Pipe);

function stopReading(stream) {
  setReading(stream, false);
  stream._readableState.reading = false;
}

InputStream.prototype._read = function _read() {
  if (this.readableFlowing === false && this.listenerCount("readable") === 0) return stopReading(this);
  if (this[STATE].handle === null) binding.openInput(openPipeHandle(this), this.fd);
  return setReading(this, true);
};

module.exports = { InputStream, Pipe, lendPipe, openPipeHandle };
