// `net.Socket`: a duplex stream over a handle. It stops reading while its buffer is full, which holds the peer back.
"use strict";

const { Buffer } = require("binding/buffer");
const { checkFunction, checkNumber, codedError, notSupported } = require("binding/errors");
const { clearTimeout, complete, nextTick, setTimeout } = require("binding/loop");
const binding = require("binding/net");
const { normalizeArguments, socketError } = require("internal/net/addresses");
const { ON_EVENT } = require("internal/net/handle");
const { defineMembers, inherit } = require("internal/stream/base");
const { Duplex } = require("internal/stream/duplex");

const STATE = Symbol("socket state");
const ON_CONNECTED = Symbol("on connected"); // the method that lets reads and writes begin; TLS first shakes hands
const LONGEST_DELAY = 2 ** 31 - 1;

class SocketState {
  isOpen = false; // for reading and writing
  whenOpen = null; // the write or shutdown that waits for that
  whenWritten = null; // the callback of a write that the system has not yet taken whole
  isReferenced = true;
  hasPeerEnded = false;
  timer = null;
  peer = {};
  local = null;
  noDelay = false;
  keepAliveDelay = null; // seconds
  bytesRead = 0;
  bytesSent = 0;
}

function Socket(options) {
  if (!(this instanceof Socket)) return new Socket(options);
  if (typeof options === "number" || options?.fd !== undefined) throw notSupported("a net.Socket on a file descriptor");
  if (options?.onread) throw notSupported("the option 'onread' of net.Socket");
  const { allowHalfOpen, signal, highWaterMark, readableHighWaterMark, writableHighWaterMark } = options ?? {};
  this.connecting = false;
  this._hadError = false;
  this._handle = this._host = this.server = this._server = null;
  const state = (this[STATE] = new SocketState());
  state.noDelay = Boolean(options?.noDelay);
  if (options?.keepAlive) state.keepAliveDelay = toSeconds(options.keepAliveInitialDelay);
  const marks = { highWaterMark, readableHighWaterMark, writableHighWaterMark };
  Duplex.call(this, { ...marks, signal, allowHalfOpen: Boolean(allowHalfOpen), emitClose: false });
}

const toSeconds = (milliseconds) => Math.max(~~(milliseconds / 1000), 0);

/** Gives the socket a handle that is connected. */
function attach(socket, handle, peer) {
  const state = socket[STATE];
  socket._handle = handle;
  handle.owner = socket;
  handle.isReferenced = state.isReferenced;
  state.peer = peer;
  if (state.noDelay) binding.setNoDelay(handle.number, true);
  if (state.keepAliveDelay !== null) binding.setKeepAlive(handle.number, true, state.keepAliveDelay);
  socket[ON_CONNECTED]();
}

function open(socket) {
  const state = socket[STATE];
  const waiting = state.whenOpen;
  state.isOpen = true;
  state.whenOpen = null;
  socket._handle.setBusy(false);
  if (socket._readableState.reading) socket._read();
  else if (!socket.isPaused()) socket.read(0);
  waiting?.();
}

function send(socket, bytes, callback) {
  const state = socket[STATE];
  if (!state.isOpen) {
    if (!socket.connecting && !socket._handle)
      return callback(codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
    state.whenOpen = (error) => (error ? callback(error) : send(socket, bytes, callback));
    return undefined;
  }
  state.timer?.refresh();
  state.bytesSent += bytes.length;
  const outcome = binding.write(socket._handle.number, bytes);
  if (outcome !== false) return callback(outcome === true ? null : socketError(outcome, "write"));
  state.whenWritten = callback;
  return socket._handle.setBusy(true);
}

function localAddress(socket) {
  const state = socket[STATE];
  if (!socket._handle || socket.connecting) return {};
  state.local ??= binding.localAddress(socket._handle.number);
  return typeof state.local === "string" ? {} : state.local;
}

function setReferenced(socket, isReferenced) {
  socket[STATE].isReferenced = isReferenced;
  socket._handle?.setReferenced(isReferenced);
  return socket;
}

inherit(Socket, Duplex);
defineMembers(Socket.prototype, {
  connect(...values) {
    const [options, callback] = Array.isArray(values[0]) ? values[0] : normalizeArguments(values);
    if (options.port === undefined && !options.path) {
      throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
    }
    if (this._handle || this.connecting) {
      nextTick(() => this.destroy(socketError(this.connecting ? "EALREADY" : "EISCONN", "connect")));
      return this;
    }
    if (this.destroyed && !options.signal?.aborted) {
      this._undestroy();
      Object.assign(this[STATE], { hasPeerEnded: false, local: null, bytesRead: 0, bytesSent: 0 });
    }
    if (callback) this.once("connect", callback);
    this.connecting = !this.destroyed;
    const succeed = (peer) => {
      this.connecting = false;
      this[STATE].timer?.refresh();
      attach(this, this._handle, peer);
      if (this.destroyed) return;
      this.emit("connect");
      this.emit("ready");
    };
    new (require("internal/net/connecting").Attempts)(this, options, succeed).start();
    return this;
  },

  [ON_CONNECTED]() {
    open(this);
  },

  [ON_EVENT](name, value) {
    const state = this[STATE];
    state.timer?.refresh();
    if (name === "data") {
      state.bytesRead += value.length;
      if (!this.push(value)) this._handle?.setReading(false);
    } else if (name === "end") {
      state.hasPeerEnded = true;
      this._handle.setReading(false);
      this.push(null);
      this.read(0);
    } else if (name === "written") {
      const callback = state.whenWritten;
      state.whenWritten = null;
      this._handle.setBusy(false);
      callback(value && socketError(value, "write"));
    } else {
      this.destroy(socketError(value, "read"));
    }
  },

  _read() {
    if (this[STATE].isOpen && !this[STATE].hasPeerEnded) this._handle.setReading(true);
  },

  write(chunk, encoding, callback) {
    if (!this[STATE].hasPeerEnded || this.allowHalfOpen || !this.writableEnded) {
      return Duplex.prototype.write.call(this, chunk, encoding, callback);
    }
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    const done = typeof encoding === "function" ? encoding : callback;
    if (typeof done === "function") nextTick(done, error);
    this.destroy(error);
    return false;
  },

  _write(chunk, encoding, callback) {
    send(this, chunk, callback);
  },

  _writev(entries, callback) {
    send(this, Buffer.concat(entries.map((entry) => entry.chunk)), callback);
  },

  _final(callback) {
    const state = this[STATE];
    if (state.isOpen) {
      binding.shutDown(this._handle.number);
      complete(callback);
    } else if (this.connecting || this._handle) {
      state.whenOpen = (error) => (error ? callback() : this._final(callback));
    } else {
      callback();
    }
  },

  _destroy(error, callback) {
    const state = this[STATE];
    const { whenOpen, whenWritten } = state;
    const emitClose = () => this.emit("close", Boolean(error));
    const handle = this._handle;
    clearTimeout(state.timer);
    state.timer = state.whenOpen = state.whenWritten = this._handle = null;
    state.isOpen = this.connecting = false;
    if (whenOpen) {
      const message = "Socket closed before the connection was established";
      nextTick(whenOpen, error ?? codedError(Error, "ERR_SOCKET_CLOSED_BEFORE_CONNECTION", message));
    }
    if (whenWritten) complete(whenWritten, error ?? socketError("ECANCELED", "write"));
    handle?.close(emitClose);
    callback(error);
    if (!handle) nextTick(emitClose);
    this._server?._releaseConnection();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", this.destroy);
  },

  resetAndDestroy() {
    if (this.connecting) return this.once("connect", this.resetAndDestroy);
    if (!this._handle) return this.destroy(codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
    binding.resetOnClose(this._handle.number);
    return this.destroy();
  },

  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const state = this[STATE];
    this.timeout = checkNumber("msecs", milliseconds, 0);
    if (callback !== undefined) checkFunction("callback", callback);
    clearTimeout(state.timer);
    state.timer = null;
    if (milliseconds > 0)
      state.timer = setTimeout(() => this._onTimeout(), Math.min(milliseconds, LONGEST_DELAY)).unref();
    if (callback !== undefined) this[milliseconds > 0 ? "once" : "removeListener"]("timeout", callback);
    return this;
  },

  _onTimeout() {
    this.emit("timeout");
  },

  setNoDelay(enable = true) {
    const state = this[STATE];
    if (this._handle && state.noDelay !== Boolean(enable)) binding.setNoDelay(this._handle.number, Boolean(enable));
    state.noDelay = Boolean(enable);
    return this;
  },

  setKeepAlive(enable, milliseconds) {
    const state = this[STATE];
    const delay = enable ? toSeconds(milliseconds) : null;
    if (this._handle && state.keepAliveDelay !== delay)
      binding.setKeepAlive(this._handle.number, delay !== null, delay ?? 0);
    state.keepAliveDelay = delay;
    return this;
  },

  ref() {
    return setReferenced(this, true);
  },

  unref() {
    return setReferenced(this, false);
  },

  address() {
    return { ...localAddress(this) };
  },

  get pending() {
    return !this._handle || this.connecting;
  },
  get readyState() {
    if (this.connecting) return "opening";
    if (this.readable) return this.writable ? "open" : "readOnly";
    return this.writable ? "writeOnly" : "closed";
  },
  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },
  get bytesRead() {
    return this[STATE]?.bytesRead;
  },
  get bytesWritten() {
    const state = this[STATE];
    return state && state.bytesSent + this.writableLength - (state.whenWritten ? this._writableState.writelen : 0);
  },
  get remoteAddress() {
    return this[STATE].peer.address;
  },
  get remoteFamily() {
    return this[STATE].peer.family;
  },
  get remotePort() {
    return this[STATE].peer.port;
  },
  get localAddress() {
    return localAddress(this).address;
  },
  get localFamily() {
    return localAddress(this).family;
  },
  get localPort() {
    return localAddress(this).port;
  },
});

module.exports = { ON_CONNECTED, STATE, Socket, Stream: Socket, attach, open };
