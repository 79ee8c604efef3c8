// `fs.ReadStream` and `fs.WriteStream`. They are plain functions that call the exports of `fs`, or the `fs` option,
// since packages inherit from them in the old way and replace those exports.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkFunction, checkInteger, invalidArgument, outOfRange } = require("binding/errors");
const { errorMonitor } = require("events");
const { booleanOption, descriptorOf, optionsOf, pathOf } = require("internal/fs/arguments");
const { Readable, Writable, finished } = require("stream");

const STATE = Symbol("file state");

/** What a stream calls in place of `fs` when it is given a FileHandle. */
function callsOn(handle) {
  const calling =
    (method, count) =>
    (fd, ...values) => {
      const callback = values.pop();
      handle[method](...values).then((result) => callback(null, result?.[count]), callback);
    };
  return {
    read: calling("read", "bytesRead"),
    write: calling("write", "bytesWritten"),
    fsync: calling("sync"),
    close: calling("close"),
  };
}

/** Sets the fields that both kinds have, and gives the options for the base class. */
function prepare(stream, path, given, usualFlags, transfer) {
  const options = optionsOf(given);
  const { fd = null, flags = usualFlags, mode = 0o666, start, autoClose = true } = options;
  const state = {
    fs: options.fs ?? require("fs"),
    flush: options.flush !== null && booleanOption(options, "flush"),
    isBusy: false,
    whenIdle: null,
  };
  Object.defineProperty(stream, STATE, { value: state });
  if (fd === null) {
    Object.assign(stream, { fd, path: pathOf(path), flags, mode });
    checkFunction("options.fs.open", state.fs.open);
  } else if (typeof fd === "number") {
    stream.fd = descriptorOf(fd);
  } else if (fd instanceof require("internal/fs/file_handle").FileHandle) {
    [stream.fd, state.fs] = [fd.fd, callsOn(fd)];
    fd.on("close", () => stream.close());
  } else {
    throw invalidArgument("options.fd", "of type number or an instance of FileHandle", fd);
  }
  checkFunction(`options.fs.${transfer}`, state.fs[transfer]);
  if (autoClose) checkFunction("options.fs.close", state.fs.close);
  stream.start = stream.pos = start === undefined ? start : checkInteger("start", start, 0);
  const { emitClose, encoding, highWaterMark, objectMode, signal } = options;
  return { autoDestroy: autoClose, emitClose, encoding, highWaterMark, objectMode, signal };
}

function ReadStream(path, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, options);
  const base = prepare(this, path, options, "r", "read");
  const end = options?.end === undefined ? Infinity : options.end;
  this.end = end === Infinity ? end : checkInteger("end", end, 0);
  if (this.start > end) throw outOfRange("start", `<= "end" (here: ${end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, { ...base, highWaterMark: base.highWaterMark ?? 65536 });
  return this;
}

function WriteStream(path, options) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, options);
  const base = prepare(this, path, options, "w", "write");
  this.bytesWritten = 0;
  Writable.call(this, base);
  if (base.encoding) this.setDefaultEncoding(base.encoding);
  return this;
}

/** A subclass's own `open` sets `fd` and emits "open", or emits "error". */
function awaitOwnOpen(stream, callback) {
  const settle = () => {
    stream.off("open", settle).off(errorMonitor, settle);
    if (stream.fd === null) stream.destroy();
    callback();
  };
  stream.on("open", settle).on(errorMonitor, settle).open();
}

/** A file is not closed under a read or a write that is in progress. */
function transfer(stream, name, values, callback) {
  const state = stream[STATE];
  state.isBusy = true;
  state.fs[name](stream.fd, ...values, stream.pos, (error, count) => {
    state.isBusy = false;
    if (!error && stream.pos !== undefined) stream.pos += count;
    callback(error, count);
    state.whenIdle?.();
  });
}

const shared = {
  open() {},

  _construct(callback) {
    if (typeof this.fd === "number") return callback();
    if (this.open !== shared.open) return awaitOwnOpen(this, callback);
    return this[STATE].fs.open(this.path, this.flags, this.mode, (error, fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit("open", fd);
      return this.emit("ready");
    });
  },

  _destroy(error, callback) {
    const state = this[STATE];
    const { fd } = this;
    const close = (flushError) => state.fs.close(fd, (closeError) => callback(error || flushError || closeError));
    state.whenIdle = () => {
      state.whenIdle = this.fd = null;
      if (fd === null) callback(error);
      else if (state.flush) state.fs.fsync(fd, close);
      else close();
    };
    if (!state.isBusy) state.whenIdle();
  },
};

function inherit(constructor, base, stateName, methods) {
  Object.setPrototypeOf(constructor, base);
  Object.assign(Object.setPrototypeOf(constructor.prototype, base.prototype), shared, methods);
  Object.defineProperties(constructor.prototype, {
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
    autoClose: {
      get() {
        return this[stateName].autoDestroy;
      },
      set(value) {
        this[stateName].autoDestroy = value;
      },
      configurable: true,
    },
  });
}

inherit(ReadStream, Readable, "_readableState", {
  _read(size) {
    const count = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (count <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafe(count);
    return transfer(this, "read", [buffer, 0, count], (error, bytesRead) => {
      if (this.destroyed) return;
      if (error && this.autoClose) return void this.destroy(error);
      if (error) return void this.emit("error", error);
      this.bytesRead += bytesRead;
      this.push(bytesRead === 0 ? null : bytesRead === count ? buffer : Buffer.from(buffer.subarray(0, bytesRead)));
    });
  },

  close(callback) {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  },
});

inherit(WriteStream, Writable, "_writableState", {
  _write(data, encoding, callback) {
    transfer(this, "write", [data, 0, data.length], (error, count) => {
      if (error && error.code !== "EAGAIN") return callback(error);
      const written = error ? 0 : count;
      this.bytesWritten += written;
      if (written === data.length || this.destroyed) return callback();
      return WriteStream.prototype._write.call(this, data.subarray(written), encoding, callback);
    });
  },

  _writev(writes, callback) {
    WriteStream.prototype._write.call(this, Buffer.concat(writes.map(({ chunk }) => chunk)), "buffer", callback);
  },

  close(callback) {
    if (callback && this.closed) return require("binding/loop").nextTick(callback);
    if (callback) this.on("close", callback);
    if (!this.autoClose) this.on("finish", () => this.destroy());
    return void this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream, FileReadStream: ReadStream, FileWriteStream: WriteStream };
