// Streams that write to a descriptor synchronously, as standard output and error do.
"use strict";

const { Buffer } = require("binding/buffer");
const { nextTick } = require("binding/loop");
const terminal = require("binding/terminal");
const { inherit } = require("internal/stream/base");
const { Writable } = require("internal/stream/writable");

// A function and not a class, because `tty.WriteStream` may be called without `new`.
function SyncWriteStream(fd) {
  Writable.call(this, { decodeStrings: false });
  this.fd = fd;
}
inherit(SyncWriteStream, Writable);

Object.assign(SyncWriteStream.prototype, {
  _write(chunk, encoding, callback) {
    const isStandard = this.fd === 1 || this.fd === 2;
    const data =
      typeof chunk !== "string" || (isStandard && encoding === "utf8") ? chunk : Buffer.from(chunk, encoding);
    try {
      if (isStandard) terminal.writeStandard(this.fd, data);
      else terminal.write(this.fd, data);
    } catch (error) {
      return callback(error);
    }
    return callback();
  },
  destroySoon() {
    this.end();
  },
});

// In Node a pipe or a terminal is a socket. Here no write is ever pending or delayed, and there is nothing to read.
for (const name of ["ref", "unref", "setNoDelay", "setEncoding", "pause", "resume", "unpipe"]) {
  SyncWriteStream.prototype[name] = function changeNothing() {
    return this;
  };
}

function standardOutput(fd) {
  const stream = terminal.isTerminal(fd) ? new (require("tty").WriteStream)(fd) : new SyncWriteStream(fd);
  stream._isStdio = true;
  stream._destroy = function staysOpen(error, callback) {
    callback(error);
    nextTick(() => stream._undestroy());
  };
  terminal.showToConsole(fd, stream, { write: stream.write, _write: stream._write });
  return stream;
}

module.exports = { SyncWriteStream, standardOutput };
